"""The usual Gumbel sampler in Triton, for benchmarks/sampling.py."""

import torch
import triton
import triton.language as tl
from torch import Tensor

SLICE = 1024


@triton.jit
def _race(
    logits: tl.tensor, scores: tl.tensor, tokens: tl.tensor, size: tl.tensor, SLICE: tl.constexpr
) -> None:
    row, first = tl.program_id(0), tl.program_id(1) * SLICE
    token = first + tl.arange(0, SLICE)
    x = tl.load(logits + row * size + token, token < size, float("-inf"))
    score, best = tl.max(x - tl.log(-tl.log(tl.rand(row, token))), 0, return_indices=True)
    at = row * tl.num_programs(1) + tl.program_id(1)
    tl.store(scores + at, score)
    tl.store(tokens + at, first + best)


def sample(logits: Tensor) -> Tensor:
    rows, size = logits.shape
    scores = logits.new_empty(rows, triton.cdiv(size, SLICE))
    tokens = torch.empty_like(scores, dtype=torch.int64)
    _race[scores.shape](logits, scores, tokens, size, SLICE)
    return tokens.gather(1, scores.argmax(1, keepdim=True))

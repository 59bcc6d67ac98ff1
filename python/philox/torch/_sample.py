"""Sampling tokens, as a custom op."""

from collections.abc import Sequence
from typing import Any, Literal

import torch
from torch import Tensor

import philox
from philox._torch_internals import requires_grad
from philox.torch._checks import check_meta_is_not_mixed, check_tensor, guard_vmap

# `keywords` names the numbers and then the tensors, between spaces.
_SCHEMA = (
    "(Tensor{} state, SymInt[] size, bool logs, str on_invalid, str keywords, Scalar[] numbers, "
    "Tensor[] tensors) -> (Tensor, Tensor)"
)


def _results(state: Tensor, size: Sequence[int], logs: bool) -> tuple[Tensor, Tensor]:
    log_probs = state.new_empty(size if logs else 0, dtype=torch.float32)
    return state.new_empty(size, dtype=torch.int64), log_probs


def _fake(state: Tensor, size: Sequence[int], logs: bool, *rest: Any) -> tuple[Tensor, Tensor]:
    _, keywords, numbers, tensors = rest
    named = zip(keywords.split()[len(numbers) :], tensors, strict=True)
    check_meta_is_not_mixed(state=state, **dict(named))
    return _results(state, size, logs)


def _define(name: str, *, advance: bool) -> Any:
    def kernel(state: Tensor, size: Sequence[int], logs: bool, *rest: Any) -> tuple[Tensor, Tensor]:
        on_invalid, keywords, numbers, tensors = rest
        tokens, log_probs = _results(state, size, logs)
        values = dict(zip(keywords.split(), [*numbers, *tensors], strict=True))
        values |= {"out": tokens, "advance": advance, "on_invalid": on_invalid}
        philox.sample(state, log_probs=log_probs if logs else None, **values)
        return tokens, log_probs

    op = torch.library.custom_op(
        name,
        kernel,
        mutates_args=("state",) if advance else (),
        schema=_SCHEMA.format("(a!)" if advance else ""),
    )
    op.register_fake(_fake)
    guard_vmap(op, keys=[0], advances=advance)
    return op


_sample = _define("philox::sample", advance=True)
_sample_at = _define("philox::sample_at", advance=False)


def sample(
    state: Tensor,
    logits: Tensor,
    *,
    temperature: float | Tensor = 1.0,
    top_k: int | Tensor = 0,
    top_p: float | Tensor = 1.0,
    min_p: float | Tensor = 0.0,
    num_samples: int | None = None,
    replace: bool = True,
    positions: Tensor | None = None,
    return_log_probs: bool = False,
    on_invalid: Literal["raise", "mark"] = "raise",
) -> Any:
    """`philox.sample`, for compiled code: a token for each row of `logits`.

    `state` advances unless there are `positions`. With `return_log_probs`, the result is the
    tokens and their log-probabilities, which have no gradient.
    """
    check_tensor("state", state)
    check_tensor("logits", logits)
    given = {"logits": logits, "temperature": temperature, "top_k": top_k, "top_p": top_p}
    given |= {"min_p": min_p, "replace": replace}
    optional = {"num_samples": num_samples, "positions": positions}
    values = given | {key: value for key, value in optional.items() if value is not None}
    tensors = {key: x for key, x in values.items() if isinstance(x, Tensor)}
    if return_log_probs and torch.is_grad_enabled() and any(map(requires_grad, tensors.values())):
        raise ValueError("log-probabilities from sample have no gradient; pass detached tensors")
    numbers = {key: value for key, value in values.items() if key not in tensors}

    size = list(logits.shape[:-1]) or list(
        state.shape[:-1] if positions is None else positions.shape
    )
    size += [] if num_samples is None else [num_samples]
    operands = list(numbers.values()), [x.detach() for x in tensors.values()]
    op = _sample if positions is None else _sample_at
    results = op(
        state, size, return_log_probs, on_invalid, " ".join([*numbers, *tensors]), *operands
    )
    return results if return_log_probs else results[0]

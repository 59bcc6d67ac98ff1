"""Generates text whose tokens depend on each request's seed, and not on how it is served.

    pip install transformers
    python examples/generate_text.py "The lighthouse keeper" "Once upon a time"

A request gets the same tokens alone, in a batch, after a restart, and under speculative
decoding, wherever the model's logits agree. For clarity there is no key-value cache.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

import philox
import philox.torch


@dataclass(frozen=True)
class Request:
    """All that a restart needs. A token's position is its index in `tokens`."""

    tokens: tuple[int, ...]
    seed: int
    temperature: float = 0.8
    top_k: int = 50
    top_p: float = 0.95

    def extended(self, more: Sequence[int]) -> "Request":
        return replace(self, tokens=(*self.tokens, *more))


@torch.no_grad()
def choose(model: Any, requests: Sequence[Request], steps: int) -> list[list[int]]:
    """The model's token after each of the last `steps` tokens of each request."""

    def column(values: Sequence[float]) -> Tensor:
        return torch.tensor(values, device=model.device)[:, None]

    rows = [torch.tensor(request.tokens, device=model.device) for request in requests]
    logits = model(pad_sequence(rows, batch_first=True)).logits
    back = torch.arange(1 - steps, 1, device=model.device)
    positions = column([len(row) for row in rows]) + back
    tokens: list[list[int]] = philox.sample(
        philox.torch.as_state(philox.seed([request.seed for request in requests]), model.device),
        logits[column(range(len(rows))), positions - 1].float(),
        positions=positions,
        temperature=column([float(request.temperature) for request in requests]),
        top_k=column([request.top_k for request in requests]),
        top_p=column([float(request.top_p) for request in requests]),
    ).tolist()
    return tokens


def advance(model: Any, requests: Sequence[Request], draft: Any, guesses: int) -> list[Request]:
    """Adds one token to each request, and one more for each right guess of `draft`."""
    drafted = list(requests)
    for _ in range(guesses):
        drafted = list(map(Request.extended, drafted, choose(draft, drafted, 1)))
    # Both models race with the same noise, so they often agree. A guess is right if it is
    # what the model would have drawn anyway, so the draft never changes the text.
    advanced = []
    for request, guess, own in zip(
        requests, drafted, choose(model, drafted, guesses + 1), strict=True
    ):
        guessed = guess.tokens[len(request.tokens) :]
        right = next((i for i, token in enumerate(guessed) if token != own[i]), guesses)
        advanced.append(request.extended(own[: right + 1]))
    return advanced


def generate(
    model: Any, requests: Sequence[Request], length: int, draft: Any = None
) -> list[Request]:
    """Extends each request to `length` tokens. One that is done leaves the batch."""
    done = list(requests)
    while active := [i for i, request in enumerate(done) if len(request.tokens) < length]:
        room = length - max(len(done[i].tokens) for i in active)
        guesses = 0 if draft is None else min(3, room - 1)
        for i, request in zip(
            active, advance(model, [done[i] for i in active], draft, guesses), strict=True
        ):
            done[i] = request
    return done


def main() -> None:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prompts", nargs="+")
    parser.add_argument("--model", default="openai-community/gpt2", help="a name or a folder")
    parser.add_argument("--draft", help="a smaller model with the same tokens")
    parser.add_argument(
        "--seed", type=int, default=0, help="of the first prompt; the rest count up"
    )
    parser.add_argument("--length", type=int, default=40, help="in tokens, with the prompt")
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()

    def load(name: str) -> Any:
        return AutoModelForCausalLM.from_pretrained(name).to(arguments.device)

    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    prompts = [tuple(tokenizer.encode(prompt)) for prompt in arguments.prompts]
    if not all(prompts):
        parser.error("a prompt must not be empty")
    requests = [Request(tokens, arguments.seed + i) for i, tokens in enumerate(prompts)]
    draft = arguments.draft and load(arguments.draft)
    for request in generate(load(arguments.model), requests, arguments.length, draft):
        print(repr(tokenizer.decode(request.tokens)))


if __name__ == "__main__":
    main()

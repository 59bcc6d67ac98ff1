"""States as int64 tensors, and custom ops on them."""

from typing import SupportsIndex

import numpy as np
import torch
from torch import Tensor
from torch.types import Device

import philox
from philox._state_io import host_copy
from philox._torch_internals import save_for_backward
from philox._types import State
from philox.torch._checks import (
    check_count,
    check_counts,
    check_meta_is_not_mixed,
    check_tensor,
    guard_vmap,
)


def as_state(state: State, device: Device = None) -> Tensor:
    """A copy of any state, or rows of them, as int64, which gloo and pickle both take."""
    return torch.tensor(host_copy("state", state, rows=True).view(np.int64), device=device)


def seed(seed: SupportsIndex | str | bytes, device: Device = None) -> Tensor:
    """`philox.seed`, as a tensor."""
    return as_state(philox.seed(seed), device)


def as_operands(name: str, value: int | Tensor) -> tuple[int, Tensor | None]:
    """A child's number as the arguments `number` and `offset` of an op, which adds them."""
    if isinstance(value, Tensor):
        return 0, value
    check_count(name, value)
    if value >= 2**64:
        raise ValueError(f"{name} must be below 2**64, but is {value}")
    # An op's integers are signed.
    return value - 2**64 if value >= 2**63 else value, None


def is_capturing(state: Tensor) -> bool:
    """Whether work on `state` is being recorded in a CUDA graph."""
    return bool(state.is_cuda and torch.cuda.is_current_stream_capturing())


def numbered_child(state: Tensor, name: str, number: int, offset: Tensor | None) -> Tensor:
    """For an op's kernel: the child that `as_operands` gave the number of."""
    child: Tensor = philox.fold_in(state, number % 2**64)
    if offset is None:
        return child
    if offset.numel() != 1:
        raise TypeError(f"{name} must be one int32 or int64, but is {offset!r}")
    if offset.is_cpu and is_capturing(state):
        raise ValueError(
            f"{name} is on the CPU while a CUDA graph is being captured, so every replay would "
            f"repeat its numbers; keep it on {state.device}"
        )
    check_counts(name, offset)
    # Child i differs from child 0 only by i in its key.
    child.view(torch.int64)[2:].add_(offset.reshape(()))
    return child


def fake_child(state: Tensor, name: str, offset: Tensor | None) -> Tensor:
    """For an op's fake kernel, in place of `numbered_child`."""
    if not state.is_meta:
        check_meta_is_not_mixed(state=state, **{name: offset})
    return state.new_empty(3)


@torch.library.custom_op("philox::fold_in", mutates_args=())
def _fold_in(state: Tensor, name: str | None, number: int, offset: Tensor | None) -> Tensor:
    if name is None:
        return numbered_child(state, "data", number, offset)
    child: Tensor = philox.fold_in(state, name)
    return child


@_fold_in.register_fake
def _(state: Tensor, name: str | None, number: int, offset: Tensor | None) -> Tensor:
    return fake_child(state, "data", offset)


# The compiled graph may go on to change the tensors that the child came from.
save_for_backward(_fold_in)


def fold_in(state: Tensor, data: int | str | Tensor) -> Tensor:
    """`philox.fold_in`. Each replay of a CUDA graph reads a tensor's number anew."""
    check_tensor("state", state)
    if state.ndim == 2:
        raise ValueError("state must be one state; philox.fold_in takes rows of them")
    child: Tensor
    if isinstance(data, str):
        child = _fold_in(state, data, 0, None)
    else:
        child = _fold_in(state, None, *as_operands("data", data))
    return child


@torch.library.custom_op("philox::split", mutates_args=("state",))
def _split(state: Tensor, count: int) -> Tensor:
    children: Tensor = philox.split(state, count)
    return children


@_split.register_fake
def _(state: Tensor, count: int) -> Tensor:
    return state.new_empty(count, 3)


guard_vmap(_split, keys=[0], advances=True)


def split(state: Tensor, count: int = 2) -> Tensor:
    """`philox.split`."""
    check_tensor("state", state)
    if not isinstance(count, Tensor):
        check_count("count", count)
    children: Tensor = _split(state, count)
    return children

"""States as int64 tensors, and custom ops on them."""

from typing import SupportsIndex

import numpy as np
import torch
from torch import Tensor
from torch.types import Device

import philox
from philox._state_io import host_copy
from philox._types import State

# What torch.compile, checkpoint wrappers and FSDP insert into a module's path.
_WRAPPERS = {"_orig_mod", "_checkpoint_wrapped_module", "_fsdp_wrapped_module"}


def as_state(state: State, device: Device = None) -> Tensor:
    """A copy of any state, or rows of them, as int64, which gloo and pickle both take."""
    return torch.tensor(host_copy("state", state, rows=True).view(np.int64), device=device)


def seed(seed: SupportsIndex | str | bytes, device: Device = None) -> Tensor:
    """`philox.seed`, as a tensor."""
    return as_state(philox.seed(seed), device)


def unwrapped(name: str) -> str:
    """The name that a parameter or layer has in the plain model."""
    return ".".join(part for part in name.split(".") if part not in _WRAPPERS)


def check_tensor(name: str, value: object) -> None:
    """A custom op would raise a RuntimeError that quotes its schema."""
    if not isinstance(value, Tensor):
        raise TypeError(f"{name} must be a torch.Tensor, but is a {type(value).__name__}")


def check_number(name: str, value: object) -> None:
    """For a count that may be a tensor, which is not looked into."""
    if isinstance(value, float | str) or value is None:
        raise TypeError(f"{name} must be an integer, but is {value!r}")
    if isinstance(value, int) and value < 0:
        raise ValueError(f"{name} must be at least 0, but is {value}")


def refuse_recomputation() -> None:
    """For ops that advance a state, which a second run would find already advanced."""
    if torch._C._current_graph_task_id() != -1:
        raise ValueError(
            "state cannot advance during the backward pass, where activation checkpointing would "
            "draw other numbers than forward did; split outside the checkpointed function, and "
            "pass advance=False inside it"
        )


@torch.library.custom_op("philox::fold_in", mutates_args=())
def _fold_in(state: Tensor, name: str | None, number: int, offset: Tensor | None) -> Tensor:
    child: Tensor = philox.fold_in(state, number % 2**64 if name is None else name)
    if offset is not None:
        if offset.dtype not in (torch.int32, torch.int64) or offset.numel() != 1:
            raise TypeError(f"data must be one int32 or int64, but is {offset!r}")
        # Child i differs from child 0 only by i in its key.
        child.view(torch.int64)[2:].add_(offset.reshape(()))
    return child


@_fold_in.register_fake
def _(state: Tensor, name: str | None, number: int, offset: Tensor | None) -> Tensor:
    return state.new_empty(3)


def fold_in(state: Tensor, data: int | str | Tensor) -> Tensor:
    """`philox.fold_in`. Each replay of a CUDA graph reads a tensor's number anew."""
    check_tensor("state", state)
    child: Tensor
    if isinstance(data, str):
        child = _fold_in(state, data, 0, None)
    elif isinstance(data, Tensor):
        child = _fold_in(state, None, 0, data)
    else:
        check_number("data", data)
        if data >= 2**64:
            raise ValueError(f"data must be below 2**64, but is {data}")
        # An op's integers are signed.
        child = _fold_in(state, None, data - 2**64 if data >= 2**63 else data, None)
    return child


@torch.library.custom_op("philox::split", mutates_args=("state",))
def _split(state: Tensor, count: int) -> Tensor:
    refuse_recomputation()
    children: Tensor = philox.split(state, count)
    return children


@_split.register_fake
def _(state: Tensor, count: int) -> Tensor:
    return state.new_empty(count, 3)


def split(state: Tensor, count: int = 2) -> Tensor:
    """`philox.split`."""
    check_tensor("state", state)
    check_number("count", count)
    children: Tensor = _split(state, count)
    return children

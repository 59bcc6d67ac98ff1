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
    child: Tensor = philox.fold_in(state, number if name is None else name)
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
    child: Tensor
    if isinstance(data, str):
        child = _fold_in(state, data, 0, None)
    elif isinstance(data, Tensor):
        child = _fold_in(state, None, 0, data)
    else:
        child = _fold_in(state, None, data, None)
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
    children: Tensor = _split(state, count)
    return children

"""Checks of arguments, shared by the custom ops and the functions around them."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import torch
from torch import Tensor

from philox import _torch_internals as internals
from philox._torch_checkpoints import check_read
from philox._torch_tensors import check_vmap


def check_tensor(name: str, value: object) -> None:
    """A custom op would raise a RuntimeError that quotes its schema."""
    if not isinstance(value, Tensor):
        raise TypeError(f"{name} must be a torch.Tensor, but is a {type(value).__name__}")


def check_count(name: str, value: Any) -> None:
    if not isinstance(value, Integral | torch.SymInt):
        raise TypeError(f"{name} must be an integer, but is {value!r}")
    if value < 0:
        raise ValueError(f"{name} must be at least 0, but is {value}")


def check_counts(name: str, counts: Tensor) -> None:
    """For an op's kernel, which alone can look into a tensor. On a GPU the error comes late."""
    if counts.dtype not in (torch.int32, torch.int64):
        raise TypeError(f"{name} must have dtype int32 or int64, but has {counts.dtype}")
    check_read(name, counts)
    if counts.numel() == 0:
        return
    least = counts.min() if counts.numel() > 1 else counts
    if counts.is_cpu:
        check_count(name, int(least))
    else:
        internals.assert_on_device(least >= 0, f"philox: {name} must be at least 0")


def check_meta_is_not_mixed(**tensors: Tensor | None) -> None:
    """For an op's fake kernel, which also runs in place of the real one if any tensor is meta."""
    is_meta = {name: tensor.is_meta for name, tensor in tensors.items() if tensor is not None}
    if any(is_meta.values()) and not all(is_meta.values()):
        meta, real = (next(name for name in is_meta if is_meta[name] is x) for x in (True, False))
        raise ValueError(
            f"{meta} is on the meta device and has no values, but {real} is not; make it outside "
            "torch.device('meta'), or name its device"
        )


def check_no_forward_mode(what: str) -> None:
    """A custom op would drop a tangent without a word."""
    if internals.in_forward_mode():
        raise NotImplementedError(f"{what} has no forward-mode derivative in philox")


def guard_vmap(op: Any, keys: Sequence[int], *, advances: bool) -> None:
    """Applies vmap's `randomness` to a custom op, whose arguments at `keys` choose its numbers."""

    def check(level: internals.Vmap, arguments: Sequence[Any]) -> None:
        # A vmap over the backward pass, as for a Jacobian, must find the same numbers in each row.
        if not advances and internals.backward_pass() != -1:
            return
        if not any(internals.is_mapped(arguments[i], level) for i in keys):
            check_vmap(level, advances)

    internals.before_each_vmap(op, check)

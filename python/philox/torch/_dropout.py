"""Dropout that stores no mask and advances no buffer.

A mask is a pure function of its arguments, so the backward pass and activation
checkpointing both find it again.
"""

import copy
import math
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple, Self

import torch
import torch.distributed as dist
from torch import Tensor, nn
from torch.autograd import forward_ad

import philox
from philox._types import Options
from philox.torch._states import check_number, check_tensor, fold_in, unwrapped

_INT64_MAX = 2**63 - 1


@torch.library.custom_op("philox::dropout", mutates_args=())
def _dropout(x: Tensor, p: float, state: Tensor, first_row: int, rows: Tensor | None) -> Tensor:
    out = torch.empty_like(x)
    row_shape = x.shape[1:]
    # No value depends on how many rows the whole has.
    options: Options = {"global_shape": (_INT64_MAX // max(math.prod(row_shape), 1), *row_shape)}
    if rows is None:
        options["origin"] = (first_row, *(0 for _ in row_shape))
    elif rows.shape != x.shape[:1]:
        raise ValueError(f"rows must have shape {tuple(x.shape[:1])}, not {tuple(rows.shape)}")
    else:
        options["indices"] = rows.contiguous()
    options["out"], options["advance"] = out if out.ndim else out[None], False
    philox.dropout(state, x, p, **options)
    return out


@_dropout.register_fake
def _(x: Tensor, p: float, state: Tensor, first_row: int, rows: Tensor | None) -> Tensor:
    return torch.empty_like(x)


def _remember_mask(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
    _, ctx.p, state, ctx.first_row, rows = inputs
    ctx.save_for_backward(state, rows)


def _drop_gradient(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
    state, rows = ctx.saved_tensors
    return _dropout(gradient, ctx.p, state, ctx.first_row, rows), None, None, None, None


_dropout.register_autograd(_drop_gradient, setup_context=_remember_mask)


# An op, so that no compiled graph keeps the rank of the process that traced it.
@torch.library.custom_op("philox::fold_in_rank", mutates_args=())
def _fold_in_rank(state: Tensor, replicas: Sequence[int] | None) -> Tensor:
    rank = dist.get_rank() if dist.is_available() and dist.is_initialized() else 0
    if replicas is not None and rank not in replicas:
        raise ValueError(f"replicas are the ranks {replicas}, but this is rank {rank}")
    child: Tensor = philox.fold_in(state, rank if replicas is None else replicas.index(rank))
    return child


@_fold_in_rank.register_fake
def _(state: Tensor, replicas: Sequence[int] | None) -> Tensor:
    return state.new_empty(3)


def _check_probability(p: float) -> None:
    if not isinstance(p, Real | torch.SymFloat):
        raise TypeError(f"p must be a number, but is {p!r}")
    if not 0 <= p <= 1:
        raise ValueError(f"p must be from 0 to 1, but is {p}")


def _check_input(x: Tensor) -> None:
    check_tensor("x", x)
    if not x.is_floating_point():
        raise TypeError(f"x must have a floating-point dtype, but has {x.dtype}")
    # A custom op would drop the tangent without a word.
    if forward_ad._current_level >= 0:
        raise NotImplementedError("philox's dropout has no forward-mode derivative")


def dropout_at(x: Tensor, p: float, state: Tensor, rows: int | Tensor = 0) -> Tensor:
    """Dropout under the mask of `state`, which does not advance.

    Args:
        x: Some rows of a global batch.
        p: The chance that an element becomes 0. The others are divided by 1 - p.
        state: Use each only once; `fold_in` makes more.
        rows: The global number of the first row of `x`, or a tensor with that of each row.
    """
    _check_input(x)
    _check_probability(p)
    check_tensor("state", state)
    check_number("rows", rows)
    where = (0, rows) if isinstance(rows, Tensor) else (rows, None)
    result: Tensor = _dropout(x, p, state, *where)
    return result


def dropout(
    x: Tensor, p: float = 0.5, training: bool = True, *, replicas: Sequence[int] | None = None
) -> Tensor:
    """Like `torch.nn.functional.dropout`, with a state from torch's generator.

    The data-parallel rank is folded in, so replicas that were seeded alike
    still get masks of their own.

    Args:
        x: The input.
        p: The chance that an element becomes 0.
        training: If False, `x` is returned.
        replicas: The ranks in this process's data-parallel group; by default, all.
            Give them under tensor parallelism, whose peers must agree on a mask.
    """
    _check_probability(p)
    if not training or p == 0:
        return x
    _check_input(x)
    state = torch.randint(_INT64_MAX, (3,), device=x.device)
    return dropout_at(x, p, _fold_in_rank(state, replicas))


class Batch(NamedTuple):
    """Which part of a run a process is computing, for resumable dropout.

    Attributes:
        state: The run's one state, the same on every rank. It never changes.
        step: The step's number. Under a CUDA graph it must be a tensor.
        rows: The global number of this process's first row, or a tensor with that of each row.
    """

    state: Tensor
    step: int | Tensor
    rows: int | Tensor


class Dropout(nn.Module):
    """A replacement for `torch.nn.Dropout`, with no parameters or buffers.

    `layer(x)` is `dropout(x)`.

    `layer(x, batch, call=0)` is the resumable form. Its mask depends only on
    `batch`, the layer's name and `call`, so it survives a restart and a change
    of world size. `call` numbers the uses of one layer within a forward pass.
    """

    def __init__(self, p: float = 0.5, *, replicas: Sequence[int] | None = None) -> None:
        super().__init__()
        _check_probability(p)
        self.p = p
        self.replicas = None if replicas is None else tuple(replicas)
        self.name: str | None = None

    def forward(self, x: Tensor, batch: Batch | None = None, call: int | None = None) -> Tensor:
        if batch is None or not self.training:
            return dropout(x, self.p, self.training, replicas=self.replicas)
        if call is None:
            raise TypeError("call must be given with batch: 0 for a layer's first use, then 1...")
        if self.name is None:
            raise ValueError("this layer has no name yet; call philox.torch.name_dropouts(model)")
        check_number("step", batch.step)
        check_number("call", call)
        state = fold_in(fold_in(fold_in(batch.state, self.name), batch.step), call)
        return dropout_at(x, self.p, state, batch.rows)

    def extra_repr(self) -> str:
        return f"p={self.p}"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy has no name, since with this layer's it would have its masks too."""
        clone = memo[id(self)] = object.__new__(type(self))
        clone.__dict__.update(copy.deepcopy(self.__dict__, memo), name=None)
        return clone


def name_dropouts(model: nn.Module, prefix: str = "") -> None:
    """Names each `Dropout` by its path. For part of a model, `prefix` is the part's path."""
    for name, layer in model.named_modules(prefix=prefix):
        if isinstance(layer, Dropout):
            layer.name = unwrapped(name)

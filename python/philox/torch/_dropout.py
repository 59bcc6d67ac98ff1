"""Dropout that stores no mask and advances no buffer.

A mask is a pure function of its arguments, so the backward pass and activation
checkpointing both find it again.
"""

import copy
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn

import philox
from philox._torch_internals import outermost_module, save_for_backward
from philox.torch._checks import (
    check_count,
    check_counts,
    check_meta_is_not_mixed,
    check_no_forward_mode,
    check_tensor,
    guard_vmap,
)
from philox.torch._generator import replica_state
from philox.torch._masks import drop_rows, drop_window
from philox.torch._names import layer_name
from philox.torch._states import as_operands, fake_child, fold_in, is_capturing, numbered_child

# The names that `name_dropouts` has given, until a forward pass finds each to be unique.
_unchecked_names: set[str] = set()


@torch.library.custom_op("philox::dropout", mutates_args=())
def _dropout(
    x: Tensor, p: float, state: Tensor, origin: Sequence[int] | None, rows: Tensor | None
) -> Tensor:
    """With no `origin`, `x` is the whole. With one, its rows are dimension 0."""
    out = torch.empty_like(x)
    if origin is None:
        philox.dropout(state, x, p, out=out, advance=False)
    elif rows is None:
        drop_window(x, p, state, origin, out)
    elif rows.shape != x.shape[:1]:
        raise ValueError(
            f"rows must have shape {tuple(x.shape[:1])}, not {tuple(rows.shape)}, "
            "unless batch_dim names another dimension of x"
        )
    elif rows.device != x.device:
        raise ValueError(f"rows is on {rows.device}, but x is on {x.device}")
    else:
        check_counts("rows", rows)
        drop_rows(x, p, state, origin, rows, out)
    return out


@_dropout.register_fake
def _(
    x: Tensor, p: float, state: Tensor, origin: Sequence[int] | None, rows: Tensor | None
) -> Tensor:
    if not x.is_meta:
        check_meta_is_not_mixed(x=x, state=state, rows=rows)
    return torch.empty_like(x)


def _remember_mask(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
    _, ctx.p, state, ctx.origin, rows = inputs
    ctx.save_for_backward(state, rows)


def _drop_gradient(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
    check_no_forward_mode("dropout")
    state, rows = ctx.saved_tensors
    return _dropout(gradient, ctx.p, state, ctx.origin, rows), None, None, None, None


_dropout.register_autograd(_drop_gradient, setup_context=_remember_mask)
guard_vmap(_dropout, keys=[2, 4], advances=False)


@torch.library.custom_op("philox::fold_in_step", mutates_args=())
def _fold_in_step(state: Tensor, name: str, number: int, offset: Tensor | None) -> Tensor:
    """The state of the layer `name` at a step. An op's checks run in compiled code too."""
    if offset is None and is_capturing(state):
        raise ValueError(
            "step is an integer while a CUDA graph is being captured, so every replay would "
            f"repeat its masks; make it a tensor on {state.device}, and update that in place"
        )
    if name in _unchecked_names:
        _check_is_unique(name)
    return numbered_child(philox.fold_in(state, name), "step", number, offset)


@_fold_in_step.register_fake
def _(state: Tensor, name: str, number: int, offset: Tensor | None) -> Tensor:
    return fake_child(state, "step", offset)


# The compiled graph may go on to count the step up in place.
save_for_backward(_fold_in_step)


def _check_is_unique(name: str) -> None:
    """Layers that were named in separate calls meet only in the model that runs them."""
    if (model := outermost_module()) is None:
        return
    paths = [path for path, x in model.named_modules() if isinstance(x, Dropout) and x.name == name]
    if len(paths) > 1:
        raise ValueError(
            f"the layers {paths[0]} and {paths[1]} are both named {name!r}, and would share masks; "
            "call name_dropouts on the whole model, or give each part its prefix"
        )
    _unchecked_names.discard(name)


def _check_probability(p: float) -> None:
    if not isinstance(p, Real | torch.SymFloat):
        raise TypeError(f"p must be a number, but is {p!r}")
    if not 0 <= p <= 1:
        raise ValueError(f"p must be from 0 to 1, but is {p}")


def _check_input(x: Tensor) -> None:
    check_tensor("x", x)
    if not x.is_floating_point():
        raise TypeError(f"x must have a floating-point dtype, but has {x.dtype}")
    check_no_forward_mode("dropout")


def _batch_dimension(x: Tensor, batch_dim: int | None, rows: int | Tensor) -> int:
    if batch_dim is None:
        # A tensor of rows is checked against dimension 0, and row 0 moves nothing.
        if x.ndim > 2 and not isinstance(rows, Tensor) and rows != 0:
            raise ValueError(
                f"batch_dim must say which of the {x.ndim} dimensions of x rows counts along, or "
                "ranks could share masks: 0 for (batch, sequence, ...), and 1 for "
                "(sequence, batch, ...)"
            )
        return 0
    if not isinstance(batch_dim, int) or not -x.ndim <= batch_dim < x.ndim:
        raise ValueError(
            f"batch_dim must be one of the {x.ndim} dimensions of x, not {batch_dim!r}"
        )
    return batch_dim % len(x.shape)


def dropout_at(
    x: Tensor,
    p: float,
    state: Tensor,
    rows: int | Tensor = 0,
    *,
    batch_dim: int | None = None,
    origin: Sequence[int] | None = None,
) -> Tensor:
    """Dropout under the mask of `state`, which does not advance.

    Whether an element is dropped depends on its global coordinates, and not on how
    `x` is padded or sharded.

    Args:
        x: Some rows of a global batch, or a window of them.
        p: The chance that an element becomes 0. The others are divided by 1 - p.
        state: Use each only once; `fold_in` makes more.
        rows: The global number of the first row of `x`, or a tensor with that of each row.
        batch_dim: The dimension that `rows` counts along; by default, 0. It must be given
            if `x` has three or more dimensions and `rows` is an integer other than 0.
        origin: Where a shard, such as part of a sequence, starts in each dimension of `x`.
            Its entry for the batch dimension is added to `rows`.
    """
    _check_input(x)
    _check_probability(p)
    check_tensor("state", state)
    if x.ndim == 0:
        return dropout_at(x[None], p, state, rows, batch_dim=batch_dim, origin=origin)[0]
    if not isinstance(rows, Tensor):
        check_count("rows", rows)
    dim = _batch_dimension(x, batch_dim, rows)
    if origin is not None and not (isinstance(origin, Sequence) and len(origin) == x.ndim):
        raise ValueError(f"origin must have an integer for each of the {x.ndim} dimensions of x")
    start = [0] * x.ndim if origin is None else list(origin)
    for entry in start:
        check_count("origin", entry)
    first_row, listed = (0, rows) if isinstance(rows, Tensor) else (rows, None)
    start = [start[dim] + first_row, *start[:dim], *start[dim + 1 :]]
    result: Tensor = _dropout(x.movedim(dim, 0) if dim else x, p, state, start, listed)
    return result.movedim(0, dim) if dim else result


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
    result: Tensor = _dropout(x, p, replica_state(x.device, replicas), None, None)
    return result


class Batch(NamedTuple):
    """Which part of a run a process is computing, for resumable dropout.

    Attributes:
        state: The run's one state, the same on every rank. It never changes.
        step: The step's number. Under a CUDA graph it must be a tensor on the device.
        rows: The global number of this process's first row, or a tensor with that of each row.
    """

    state: Tensor
    step: int | Tensor
    rows: int | Tensor


class Dropout(nn.Module):
    """A replacement for `torch.nn.Dropout`, with no parameters or buffers.

    `layer(x)` is `dropout(x)`.

    `layer(x, batch, call=0)` is the resumable form. Its mask depends only on
    `batch`, the layer's name, `call` and each element's global coordinates, so it
    survives a restart and a change of world size or padding. `call` numbers the
    uses of one layer within a forward pass. `batch_dim` and `origin` are those of
    `dropout_at`.
    """

    def __init__(self, p: float = 0.5, *, replicas: Sequence[int] | None = None) -> None:
        super().__init__()
        _check_probability(p)
        self.p = p
        self.replicas = None if replicas is None else tuple(replicas)
        self.name: str | None = None

    def forward(
        self,
        x: Tensor,
        batch: Batch | None = None,
        call: int | None = None,
        *,
        batch_dim: int | None = None,
        origin: Sequence[int] | None = None,
    ) -> Tensor:
        if batch is None or not self.training:
            return dropout(x, self.p, self.training, replicas=self.replicas)
        if call is None:
            raise TypeError("call must be given with batch: 0 for a layer's first use, then 1...")
        if self.name is None:
            raise ValueError("this layer has no name yet; call philox.torch.name_dropouts(model)")
        check_tensor("state", batch.state)
        if not isinstance(call, Tensor):
            check_count("call", call)
        state = _fold_in_step(batch.state, self.name, *as_operands("step", batch.step))
        state = fold_in(state, call)
        return dropout_at(x, self.p, state, batch.rows, batch_dim=batch_dim, origin=origin)

    def extra_repr(self) -> str:
        return f"p={self.p}"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy has no name, since with this layer's it would have its masks too."""
        clone = memo[id(self)] = object.__new__(type(self))
        clone.__dict__.update(copy.deepcopy(self.__dict__, memo), name=None)
        return clone


def name_dropouts(model: nn.Module, prefix: str = "") -> None:
    """Names each `Dropout` by its path. For part of a model, `prefix` is the part's path."""
    for path, layer in model.named_modules():
        if isinstance(layer, Dropout):
            layer.name = layer_name(model, path, prefix)
            _unchecked_names.add(layer.name)

"""Dropout masks that depend on an element's coordinates, and on no extent.

A tensor is taken as a window of one imagined array, which has a row for every
int64 and the same huge extent in each other dimension. So padding and sharding
move no element. The functions here take tensors whose rows are dimension 0.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

import philox
from philox._torch_checkpoints import check_read, draws_in_backward
from philox.torch._states import is_capturing

# The imagined extent of each dimension but the first, by the number of dimensions.
# These define the masks, so they can never change. A row holds up to 2**52 elements.
_EXTENTS = {1: 1, 2: 2**32, 3: 2**24, 4: 2**17, 5: 2**13, 6: 2**10, 7: 2**8, 8: 2**7}

_MAX_ELEMENTS = 2**63 - 1  # Of a fill's global shape.
_PER_BLOCK = 8  # The elements of a mask that one step of the counter gives.


def _row_shape(x: Tensor, origin: Sequence[int]) -> tuple[int, ...]:
    """The shape of a row of the imagined array, which must hold those of `x`."""
    if x.ndim not in _EXTENTS:
        raise ValueError(f"x may have {max(_EXTENTS)} dimensions, not {x.ndim}")
    extent = _EXTENTS[x.ndim]
    for start, size in zip(origin[1:], x.shape[1:], strict=True):
        if start + size > extent:
            raise ValueError(
                f"x reaches index {start + size - 1} outside its batch dimension, but with "
                f"{x.ndim} dimensions a mask ends at {extent - 1}; merge dimensions of fixed size"
            )
    return tuple(extent for _ in x.shape[1:])


def drop_window(x: Tensor, p: float, state: Tensor, origin: Sequence[int], out: Tensor) -> None:
    """Dropout of the window that starts at `origin`."""
    row_shape = _row_shape(x, origin)
    row_size = math.prod(row_shape)
    reach = _MAX_ELEMENTS // row_size
    first_row = origin[0]
    if row_shape and first_row + len(x) > reach:
        check_read("state", state)
        # One fill cannot reach these rows, so skip a copy of the state to each group of them.
        for start in range(0, len(x), reach):
            moved, part = state.clone(), slice(start, start + reach)
            with draws_in_backward():
                philox.skip(moved, (first_row + start) * row_size // _PER_BLOCK)
            drop_window(x[part], p, moved, (0, *origin[1:]), out[part])
        return
    whole = (reach, *row_shape)
    philox.dropout(state, x, p, out=out, advance=False, global_shape=whole, origin=origin)


def drop_rows(
    x: Tensor, p: float, state: Tensor, origin: Sequence[int], rows: Tensor, out: Tensor
) -> None:
    """Dropout where row `i` of `x` is row `origin[0] + rows[i]` of the whole.

    An index list picks only whole rows, so this fills from a batch of states
    instead: one for each line, which is a run of `x` along its last dimension.
    """
    row_shape = _row_shape(x, origin)
    rows = rows.long() + origin[0] if origin[0] else rows.long()
    if not row_shape:
        whole = (_MAX_ELEMENTS,)
        philox.dropout(state, x, p, out=out, advance=False, global_shape=whole, indices=rows)
        return
    if x.numel() == 0:
        return
    # In the order of memory, the lines of most tensors are a view with two dimensions.
    order = [*sorted(range(x.ndim - 1), key=out.stride, reverse=True), x.ndim - 1]
    states = _line_states(state, x.shape, origin, rows).permute(order).reshape(-1, 3)
    lines, target = x.permute(order).reshape(-1, x.shape[-1]), out.permute(order)
    # A state starts at a block, so a line that does not is padded to the start of its first.
    lead = origin[-1] % _PER_BLOCK
    if lead == 0 and target.is_contiguous():
        philox.dropout(states, lines, p, out=target.view(lines.shape), advance=False)
    else:
        padded = torch.nn.functional.pad(lines, (lead, 0))
        philox.dropout(states, padded, p, out=padded, advance=False)
        target.copy_(padded[:, lead:].reshape(target.shape))


def _line_states(state: Tensor, shape: torch.Size, origin: Sequence[int], rows: Tensor) -> Tensor:
    """`state` skipped to the first block of each line, in an array of shape (*shape[:-1], 3)."""
    if state.shape != (3,) or state.dtype not in (torch.int64, torch.uint64):
        raise ValueError(f"state must be three int64 words, but is {state!r}")
    if state.is_cpu and is_capturing(rows):
        raise ValueError(
            "state is on the host while a CUDA graph is being captured, so every replay would "
            f"repeat its numbers; keep it on {rows.device}"
        )
    check_read("state", state)
    low, high, key = state.view(torch.int64).to(rows.device).unbind()
    extent = _EXTENTS[len(shape)]
    # A line starts row * row_blocks + within blocks in. That takes 128 bits, of which `blocks`
    # has the low 64, since int64 arithmetic wraps.
    stride = row_blocks = extent ** (len(shape) - 1) // _PER_BLOCK
    rows = rows.reshape(-1, *(1 for _ in shape[2:]))
    blocks = rows * row_blocks + origin[-1] // _PER_BLOCK
    for d in range(1, len(shape) - 1):
        stride //= extent
        start, stop = origin[d] * stride, (origin[d] + shape[d]) * stride
        within = torch.arange(start, stop, stride, device=rows.device)
        blocks = blocks + within.view(-1, *(1 for _ in shape[d + 2 :]))
    new_low = low + blocks
    # With their top bits flipped, signed words compare as unsigned ones do.
    carry = (new_low ^ -(2**63)) < (low ^ -(2**63))
    new_high = high + rows // (2**64 // row_blocks) + carry
    return torch.stack([new_low, new_high, key.expand_as(new_low)], dim=-1)

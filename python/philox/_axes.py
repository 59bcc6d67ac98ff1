"""Random orders along any axis of an array, made and applied on the array's own device."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from philox import _core, _generated
from philox._calls import counter_of, shape_of
from philox._frameworks import Literals, NumPy, framework_of
from philox._states import reserve
from philox._types import Array, State


def as_array(x: Any) -> Array:
    """By position, as NumPy does, where a pandas object would look labels up.

    A matrix could not be made flat.
    """
    is_plain = isinstance(framework_of(x), Literals) or isinstance(x, np.matrix)
    return np.asarray(x) if is_plain else x


def is_on_gpu(x: Array) -> bool:
    return not isinstance(framework_of(x), NumPy) and x.__dlpack_device__()[0] in (2, 13)


def places_like(x: Array, shape: tuple[int, ...]) -> Array:
    """An array for places in `x`, on its device."""
    if is_on_gpu(x) and framework_of(x).writable:
        return framework_of(x).empty(x, shape, "int64")
    return np.empty(shape, np.int64)


def take(x: Array, places: Array, axis: int) -> Array:
    """`x[..., places, ...]`, where each of the two may be on either device."""
    if _core.describe("places", places)[2] == "cpu":
        if isinstance(x, np.ndarray):
            places = np.asarray(places)
    elif isinstance(x, np.ndarray):
        places = framework_of(places).to_numpy(places)
        _core.check(False)
    else:
        # A marker's error comes late. As an index it would end the CUDA context first.
        places = places.clip(0)
    if type(x) is np.ndarray:
        return x.take(places, axis)  # Far quicker than indexing, for short rows.
    return x[(slice(None),) * axis + (places,)]


def _order(state: State, x: Array, count: int) -> Array:
    if len(shape := shape_of("state", counter_of(state))) > 1:
        raise ValueError(f"state must be one state, but has {shape[0]} rows")
    return _generated.permutation(state, count, out=places_like(x, (count,)))


def _check_writable(name: str, x: Array) -> None:
    if not (framework_of(x).writable and hasattr(x, "__dlpack__")):
        raise TypeError(f"{name} must be an array that can be written, but is {type(x).__name__}")
    if isinstance(x, np.ndarray) and not x.flags.writeable:
        raise ValueError(f"{name} is read-only")
    if hasattr(x, "stride") and any(
        s == 0 and n > 1 for s, n in zip(x.stride(), x.shape, strict=True)
    ):
        raise ValueError(f"{name} is expanded, so its elements share memory")
    if getattr(x, "requires_grad", False):
        raise ValueError(f"{name} requires a gradient, so it cannot be changed in place")


def shuffle(state: State, x: Array, axis: int = 0) -> None:
    """Puts the slices of `x` along `axis` in the order that `permutation` gives, in place.

    `x` may be a list too.
    """
    if isinstance(x, list):
        normalize_axis_index(axis, 1)
        x[:] = [x[i] for i in _order(state, x, len(x)).tolist()]
        return
    _check_writable("x", x)
    along = normalize_axis_index(axis, x.ndim)
    x[...] = take(x, _order(state, x, x.shape[along]), along)


def permuted(state: State, x: Array, *, axis: int | None = None, out: Array | None = None) -> Array:
    """`x` with each line along `axis` in a random order of its own, or with no axis, all of it.

    With an axis, line i has child i of `split(state, lines)`. `out` may be `x`.
    """
    x = as_array(x)
    if out is not None:
        _check_writable("out", out)
        if (out.shape, out.dtype) != (x.shape, x.dtype):
            raise ValueError(f"out must have the shape and dtype of x, {x.shape} and {x.dtype}")
    if axis is None:
        flat = x.reshape(-1)
        result = take(flat, _order(state, x, len(flat)), 0).reshape(x.shape)
    else:
        along = normalize_axis_index(axis, x.ndim)
        lines = x.swapaxes(along, -1)
        count, length = math.prod(lines.shape[:-1]), lines.shape[-1]
        places = places_like(x, (count, length))
        _generated.permutation(_children(state, places, count), length, out=places, advance=False)
        places += _starts(places, count, length)
        flat = take(lines.reshape(-1), places.reshape(-1), 0)
        result = flat.reshape(lines.shape).swapaxes(along, -1)
    if out is None:
        return result
    out[...] = result
    return out


def _children(state: State, like: Array, count: int) -> Array:
    """`split`, on the device of `like`."""
    children = places_like(like, (count, 3))
    if is_on_gpu(children) and not is_on_gpu(counter_of(state)):
        parent = places_like(like, (3,))
        for i, word in enumerate(np.asarray(reserve(state, 1)).view(np.int64).tolist()):
            parent[i] = word
        state = parent
    _core.split(state, children)
    return children


def _starts(like: Array, count: int, length: int) -> Array:
    """A column of 0, length, 2 length and so on."""
    lengths = places_like(like, (count, 1))
    lengths[...] = length
    return lengths.cumsum(0) - length

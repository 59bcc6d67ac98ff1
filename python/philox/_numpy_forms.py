"""NumPy's other names and signatures for the functions of _generated.py."""

from typing import Any, SupportsIndex, Unpack

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from philox import _generated
from philox._axes import as_array, is_on_gpu, places_like, take
from philox._calls import counter_of, shape_of, to_count
from philox._frameworks import framework_of
from philox._registry import from_registry
from philox._types import Array, Options, Parameter, Size, State


@from_registry("uniform")
def random(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`uniform` on [0, 1)."""


@from_registry("normal")
def standard_normal(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`normal` with mean 0 and standard deviation 1."""


@from_registry("exponential")
def standard_exponential(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`exponential` with mean 1."""


@from_registry("cauchy")
def standard_cauchy(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`cauchy` with median 0 and half width 1."""


@from_registry("gamma")
def standard_gamma(
    state: State, shape: Parameter, size: Size = None, **options: Unpack[Options]
) -> Array:
    """`gamma` with scale 1."""


def integers(
    state: State,
    low: Parameter,
    high: Parameter | None = None,
    size: Size = None,
    *,
    endpoint: bool = False,
    **options: Unpack[Options],
) -> Array:
    """Integers in [low, high), or [low, high] with `endpoint`, with no bias.

    With no `high`, the range is [0, low). Values depend on the range, and not on `dtype`.
    """
    if high is None:
        low, high = 0, low
    return _generated.integers(state, low, high, size, endpoint=endpoint, **options)


def _population(name: str, items: Any, axis: int, options: Options) -> tuple[int, Array | None]:
    """How many items there are, and their array unless they are 0, 1, 2..."""
    items = as_array(items)
    if not getattr(items, "shape", ()):
        return to_count(name, items), None
    if options.get("out") is not None or options.get("dtype") is not None:
        raise ValueError(f"out and dtype need {name} to be an integer, but it is an array")
    if options.get("on_invalid") == "mark":
        raise ValueError(f"on_invalid='mark' needs {name} to be an integer, but it is an array")
    return items.shape[normalize_axis_index(axis, items.ndim)], items


def _beside(items: Array | None, state: State, size: Size, options: Options) -> Options:
    """The options that make places on the items' GPU, though the state is on the host."""
    if items is None or size is None or not is_on_gpu(items) or is_on_gpu(counter_of(state)):
        return options
    is_batch = len(shape_of("state", counter_of(state))) > 1
    if is_batch or not framework_of(items).writable or options.keys() - {"advance"}:
        return options
    return {**options, "out": places_like(items, np.broadcast_shapes(size))}


def _take(items: Array | None, picks: Array, axis: int) -> Array:
    return picks if items is None else take(items, picks, axis % items.ndim)


def permutation(
    state: State,
    x: SupportsIndex | Array,
    size: Size = None,
    *,
    axis: int = 0,
    **options: Unpack[Options],
) -> Array:
    """The numbers below `x`, or the slices of the array `x` along `axis`, in a random order.

    A smaller `size` gives the first few, which is a sample without replacement,
    in time that does not depend on `x`.
    """
    n, items = _population("x", x, axis, options)
    options = _beside(items, state, n if size is None else size, options)
    return _take(items, _generated.permutation(state, n, size, **options), axis)


def choice(
    state: State,
    a: SupportsIndex | Array,
    size: Size = None,
    replace: bool = True,
    p: Array | None = None,
    axis: int = 0,
    **options: Unpack[Options],
) -> Array:
    """Numbers below `a`, or slices of `a` along `axis`, evenly or in proportion to `p`."""
    n, items = _population("a", a, axis, options)
    if n == 0:
        raise ValueError("a must have at least one item")
    if not isinstance(replace, bool | np.bool_):
        raise TypeError(f"replace must be True or False, but is {replace!r}")
    if size is None and options.get("out") is None:
        size = shape_of("state", counter_of(state))[:-1]
    if p is None or is_on_gpu(p):
        options = _beside(items, state, size, options)
    if p is None:
        picks = (integers if replace else permutation)(state, n, size=size, **options)
    else:
        if (shape := shape_of("p", p)) != (n,):
            raise ValueError(f"p must have shape ({n},), but has shape {shape}")
        op = _generated.categorical if replace else _generated.weighted_permutation
        try:
            picks = op(state, size=size, weights=p, **options)
        except ValueError as error:
            message = str(error).replace(f"{op.__name__}: weights", "choice: p")
            raise ValueError(message.replace(op.__name__, "choice")) from None
    return _take(items, picks, axis)

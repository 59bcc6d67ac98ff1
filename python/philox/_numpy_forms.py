"""NumPy's other names and signatures for the functions of _generated.py."""

from typing import Any, SupportsIndex, Unpack

import numpy as np

from philox import _core, _generated
from philox._calls import counter_of, shape_of, to_count
from philox._frameworks import Literals, framework_of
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


def _population(name: str, items: Any, options: Options) -> tuple[int, Array | None]:
    """How many items there are, and their array unless they are 0, 1, 2..."""
    # By position, as NumPy does, where a pandas object would look labels up.
    if isinstance(framework_of(items), Literals):
        items = np.asarray(items)
    if not getattr(items, "shape", ()):
        return to_count(name, items), None
    if options.get("out") is not None or options.get("dtype") is not None:
        raise ValueError(f"out and dtype need {name} to be an integer, but it is an array")
    if options.get("on_invalid") == "mark":
        raise ValueError(f"on_invalid='mark' needs {name} to be an integer, but it is an array")
    return len(items), items


def _take(items: Array | None, picks: Array) -> Array:
    if items is None:
        return picks
    if _core.describe("picks", picks)[2] == "cpu":
        return items[np.asarray(picks) if isinstance(items, np.ndarray) else picks]
    if not isinstance(items, np.ndarray):
        # A marker's error comes late. As an index it would end the CUDA context first.
        return items[picks.clip(0)]
    on_host = framework_of(picks).to_numpy(picks)
    _core.check(False)
    return items[on_host]


def permutation(
    state: State, x: SupportsIndex | Array, size: Size = None, **options: Unpack[Options]
) -> Array:
    """The numbers below `x`, or the rows of the array `x`, in a random order.

    A smaller `size` gives the first few, which is a sample without replacement,
    in time that does not depend on `x`.
    """
    n, items = _population("x", x, options)
    return _take(items, _generated.permutation(state, n, size, **options))


def choice(
    state: State,
    a: SupportsIndex | Array,
    size: Size = None,
    replace: bool = True,
    p: Array | None = None,
    **options: Unpack[Options],
) -> Array:
    """Numbers below `a`, or rows of the array `a`, evenly or in proportion to `p`."""
    n, items = _population("a", a, options)
    if n == 0:
        raise ValueError("a must have at least one item")
    if not isinstance(replace, bool | np.bool_):
        raise TypeError(f"replace must be True or False, but is {replace!r}")
    if size is None and options.get("out") is None:
        size = shape_of("state", counter_of(state))[:-1]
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
    return _take(items, picks)

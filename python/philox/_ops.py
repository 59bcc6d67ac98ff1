"""The ops that are more than one value for each element."""

from typing import Any, SupportsIndex, Unpack

import numpy as np

from philox import _core
from philox._calls import fill, rows_of, shape_of, to_count, to_shape
from philox._distributions import integers
from philox._frameworks import Literals, framework_of
from philox._types import Array, Options, Parameter, Size, State


def _or_default(size: Size, default: tuple[int, ...], options: Options) -> Size:
    return default if size is None and options.get("out") is None else size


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
    whole = (*rows_of(state), n)
    order = fill("permutation", state, (n,), _or_default(size, whole, options), options)
    return _take(items, order)


def categorical(
    state: State,
    logits: Array | None = None,
    size: Size = None,
    *,
    weights: Array | None = None,
    temperature: Parameter = 1.0,
    **options: Unpack[Options],
) -> Array:
    """Category numbers, by softmax(logits / temperature) or in proportion to `weights`.

    The last dimension lists the categories, and the others broadcast to the
    result. Temperature 0 draws among the largest logits. A row with a NaN or
    with no possible category is a bad entry; see `Options`.
    """
    if (logits is None) == (weights is None):
        raise TypeError("give either logits or weights")
    if weights is not None and not (isinstance(temperature, int | float) and temperature == 1):
        raise TypeError("temperature applies to logits, not to weights")
    name, rows = ("logits", logits) if weights is None else ("weights", weights)
    shape, dtype, _ = _core.describe(name, rows)
    if "int" in dtype or dtype == "bool":
        rows = framework_of(rows).cast(rows, "float64")
    size = _or_default(size, shape[:-1], options)
    return fill("categorical", state, (rows, weights is None, temperature), size, options)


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
    size = _or_default(size, rows_of(state), options)
    if p is None:
        picks = (integers if replace else permutation)(state, n, size=size, **options)
    elif not replace:
        raise ValueError("p needs replace=True")
    else:
        if (shape := shape_of("p", p)) != (n,):
            raise ValueError(f"p must have shape ({n},), but has shape {shape}")
        try:
            picks = categorical(state, size=size, weights=p, **options)
        except ValueError as error:
            raise ValueError(str(error).replace("categorical: weights", "choice: p")) from None
    return _take(items, picks)


def dirichlet(state: State, alpha: Array, size: Size = None, **options: Unpack[Options]) -> Array:
    """Rows that sum to 1, with concentrations `alpha`. The shape is size + (k,)."""
    shape = shape_of("alpha", alpha)
    size = None if size is None else to_shape("size", size) + shape[-1:]
    return fill("dirichlet", state, (alpha,), _or_default(size, shape, options), options)


def dropout(state: State, x: Array, p: float = 0.5, **options: Unpack[Options]) -> Array:
    """0 where `bernoulli(state, p)` is true, and x / (1 - p) elsewhere. `out` may be `x`.

    It records no gradient; `philox.torch.dropout` does.
    """
    shape, dtype, _ = _core.describe("x", x)
    if hasattr(p, "__dlpack__"):
        _core.describe("p", p)  # This refuses a tensor whose gradient would be lost.
    if options.get("dtype") is None:
        options["dtype"] = dtype
    return fill("dropout", state, (x, p), _or_default(None, shape, options), options)


def stochastic_round(state: State, x: Array, **options: Unpack[Options]) -> Array:
    """The float32 array `x` as bfloat16 or float16, rounded so that the mean is `x`."""
    size = _or_default(None, shape_of("x", x), options)
    return fill("stochastic_round", state, (x,), size, options)

"""The methods of numpy.random.Generator that are more than one fill.

Each raises one of REFUSALS, having drawn nothing, for a call that is NumPy's to judge.
"""

import math
import operator
from typing import Any

import numpy as np

from philox import _generated
from philox._like_numpy import (
    REFUSALS,
    Words,
    fill,
    numpy_checks,
    shape_for,
    to_floats,
    to_integers,
)


def integers(words: Words, low: Any, high: Any, size: Any, dtype: Any, endpoint: bool) -> Any:
    kind = np.dtype(dtype)
    bounds = {"low": 0, "high": low} if high is None else {"low": low, "high": high}
    try:
        values = _integers(words, bounds, size, kind, bool(endpoint))
    except REFUSALS:
        theirs = numpy_checks("integers", low, high, size, dtype, endpoint)
        if np.size(theirs) == 0:
            return theirs
        # NumPy truncates floats, and takes an array whose open bound is past the largest value.
        first, last = (np.frompyfunc(int, 1, 1)(np.asarray(x, object)) for x in bounds.values())
        closed = {"low": np.array(first, kind), "high": np.array(last - (not endpoint), kind)}
        values = _integers(words, closed, size, kind, True)
    return dtype(values) if isinstance(values, np.generic) and dtype in (int, bool) else values


def _integers(words: Words, bounds: dict[str, Any], size: Any, kind: Any, endpoint: bool) -> Any:
    if kind.kind != "b":
        return fill(words, "integers", size, bounds, dtype=kind, endpoint=endpoint)
    if np.any(np.asarray(bounds["high"]) > 2 - endpoint):
        raise ValueError
    return fill(words, "integers", size, bounds, dtype=np.uint8, endpoint=endpoint).view(kind)


def pick(words: Words, count: int, size: Any, replace: bool, p: Any) -> Any:
    """The places that `choice` takes."""
    shape = () if size is None else shape_for(size)
    total = math.prod(shape)
    if p is not None:
        weights = to_floats(p)
        coarse = isinstance(p, np.ndarray) and p.dtype.kind == "f" and p.itemsize < 8
        tolerance = math.sqrt(np.finfo(p.dtype if coarse else np.float64).eps)
        if weights.shape != (count,) or not abs(weights.sum() - 1) <= tolerance:
            raise ValueError
        op = _generated.categorical if replace else _generated.weighted_permutation
        places = op(words, weights=weights, size=total)
    elif replace:
        places = _generated.integers(words, 0, count, total)
    else:
        places = _generated.permutation(words, count, total)
    return places.item() if size is None else places.reshape(shape)


def _vectors(words: Words, name: str, size: Any, **arguments: Any) -> Any:
    """An op with one row of arguments, and a size of any rank."""
    shape = () if size is None else shape_for(size)
    rows = getattr(_generated, name)(words, **arguments, size=math.prod(shape))
    return rows.reshape(*shape, rows.shape[-1])


def _row(value: Any) -> Any:
    if np.ndim(value) != 1:
        raise ValueError
    return value


def dirichlet(words: Words, alpha: Any, size: Any) -> Any:
    return _vectors(words, "dirichlet", size, alpha=_row(to_floats(alpha)))


def multinomial(words: Words, n: Any, pvals: Any, size: Any) -> Any:
    chances = to_floats(pvals).copy()
    if chances.ndim == 0 or chances.size == 0:
        raise ValueError
    # NumPy checks the last chance, and then gives that category what the others leave.
    rest = 1 - chances[..., :-1].sum(-1)
    if not ((chances >= 0) & (chances <= 1)).all() or (rest < -1e-12).any():
        raise ValueError
    chances[..., -1] = np.maximum(rest, 0)
    return _generated.multinomial(
        words, to_integers(n), chances, None if size is None else shape_for(size)
    )


def multivariate_hypergeometric(
    words: Words, colors: Any, nsample: Any, size: Any, method: str
) -> Any:
    counts = _row(np.asarray(colors))
    if method not in ("count", "marginals") or counts.dtype.kind not in "iu":
        raise ValueError
    taken = operator.index(nsample)
    return _vectors(words, "multivariate_hypergeometric", size, colors=counts, nsample=taken)


def multivariate_normal(
    words: Words, mean: Any, cov: Any, size: Any, check_valid: str, tol: float, *, method: str
) -> Any:
    if check_valid not in ("warn", "raise", "ignore") or method not in ("svd", "eigh", "cholesky"):
        raise ValueError
    matrix = to_floats(cov)
    if tol < 1e-8:  # Stricter than our own check.
        numpy_checks("multivariate_normal", mean, cov, None, check_valid, tol, method=method)
    if method == "cholesky":
        np.linalg.cholesky(matrix)  # For its error alone: this method refuses a singular matrix.
    return _vectors(words, "multivariate_normal", size, mean=_row(to_floats(mean)), cov=matrix)

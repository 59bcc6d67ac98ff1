"""TensorFlow's stateless random ops, with its signatures and its numbers.

Integers and uniforms equal TensorFlow's bit for bit, and normals to a few ULP.
The result is a NumPy array, or `out`, which may be on a CUDA device. `name` is
ignored, and TensorFlow itself is not needed.
"""

from typing import Any

import numpy as np

from philox import _core, _generated
from philox._frameworks import dtype_name
from philox._types import Array, Parameter, Size

__all__ = ["stateless_normal", "stateless_truncated_normal", "stateless_uniform"]


def _dtype_name(dtype: Any) -> str:
    return dtype_name(getattr(dtype, "as_numpy_dtype", dtype))


def _draw(
    op: str, values: tuple[Any, ...], shape: Size, seed: Any, dtype: Any, alg: Any, out: Array
) -> Array:
    # tf.random.Algorithm numbers these 1 and 3.
    if getattr(alg, "value", alg) not in ("philox", "auto_select", 1, 3):
        raise ValueError(f"alg must be 'philox' or 'auto_select', but is {alg!r}")
    if np.shape(seed) != (2,):
        raise ValueError(f"seed must be two integers, but is {seed!r}")
    state = np.array(_core.tensorflow_seed(*seed), np.uint64)
    draw = getattr(_generated, f"tensorflow_{op}")
    return draw(state, *values, shape, dtype=_dtype_name(dtype), out=out, advance=False)


def stateless_uniform(
    shape: Size,
    seed: Any,
    minval: Parameter | None = 0,
    maxval: Parameter | None = None,
    dtype: Any = "float32",
    name: str | None = None,
    alg: Any = "auto_select",
    *,
    out: Array | None = None,
) -> Array:
    """`tf.random.stateless_uniform`. Integers need both bounds, or both None for any value."""
    bounds: tuple[Any, ...]
    if "int" not in _dtype_name(dtype):
        op, bounds = "uniform", (minval, 1 if maxval is None else maxval)
    elif minval is None and maxval is None:
        op, bounds = "uniform_full_int", ()
    elif minval is None or maxval is None:
        raise ValueError("for an integer dtype, minval and maxval must both be given or both None")
    else:
        op, bounds = "uniform_int", (minval, maxval)
    return _draw(op, bounds, shape, seed, dtype, alg, out)


def stateless_normal(
    shape: Size,
    seed: Any,
    mean: Parameter = 0.0,
    stddev: Parameter = 1.0,
    dtype: Any = "float32",
    name: str | None = None,
    alg: Any = "auto_select",
    *,
    out: Array | None = None,
) -> Array:
    """`tf.random.stateless_normal`."""
    return _draw("normal", (mean, stddev), shape, seed, dtype, alg, out)


def stateless_truncated_normal(
    shape: Size,
    seed: Any,
    mean: Parameter = 0.0,
    stddev: Parameter = 1.0,
    dtype: Any = "float32",
    name: str | None = None,
    alg: Any = "auto_select",
    *,
    out: Array | None = None,
) -> Array:
    """`tf.random.stateless_truncated_normal`: values within two `stddev` of `mean`."""
    return _draw("truncated_normal", (mean, stddev), shape, seed, dtype, alg, out)

"""The way from a public function to the extension: make the output, then fill it."""

import inspect
import math
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from philox import _core
from philox._frameworks import describe_parameter, dtype_name, framework_of
from philox._types import Array, Options, Size, State

Function = TypeVar("Function", bound=Callable[..., Array])

CATALOG = _core.catalog()
PARAMETER_NAMES = {name: parameters for name, _, parameters in CATALOG}

# Of the fills that give no floats. Later entries are wider, and win.
DEFAULT_DTYPES = {
    **{name: dtype for name, dtype, _ in CATALOG if dtype in ("bool", "uint8", "uint32")},
    **{name: dtype for name, dtype, _ in CATALOG if dtype == "int64"},
    "permutation": "int64",
    "choice": "int64",
    "categorical": "int64",
    "stochastic_round": "bfloat16",
}


def to_count(name: str, value: Any) -> int:
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, but is {value!r}") from None
    if count < 0:
        raise ValueError(f"{name} must be at least 0, but is {count}")
    return count


def to_shape(name: str, size: Any) -> tuple[int, ...]:
    if isinstance(size, int) or not np.iterable(size):
        return (to_count(name, size),)
    return tuple([to_count(name, extent) for extent in size])


def shape_of(name: str, array: Array) -> tuple[int, ...]:
    return () if isinstance(array, int | float) else _core.describe(name, array)[0]


def counter_of(state: State) -> Array:
    """The array that holds the counter, and decides the kind of a result."""
    return state[0] if isinstance(state, tuple) and len(state) == 2 else state


def rows_of(state: State) -> tuple[int, ...]:
    """The shape of an array of states, less its words: () for one state."""
    return shape_of("state", counter_of(state))[:-1]


def empty_like_state(state: State, shape: tuple[int, ...], dtype: str | None = None) -> Array:
    """A new array of the state's kind, on its device, and by default of its type."""
    like = counter_of(state)
    words = _core.describe("state", like)[1]
    if math.prod(shape) >= 2**59:
        raise ValueError(f"size {shape} is more than any memory holds")
    return framework_of(like).empty(like, shape, dtype or words)


def _natural_shape(
    state: State, name: str, values: tuple[Any, ...], options: Options
) -> tuple[int, ...]:
    """The shape of a distribution's result when the caller gives none."""
    if (indices := options.get("indices")) is not None:
        whole = to_shape("global_shape", options.get("global_shape", ()))
        return shape_of("indices", indices) + whole[1:]
    parameters = zip(PARAMETER_NAMES[name], values, strict=False)
    shapes = {
        n: describe_parameter(n, v)[0] for n, v in parameters if not isinstance(v, int | float)
    }
    try:
        shape = np.broadcast_shapes(*shapes.values())
    except ValueError:
        raise ValueError(f"the parameters' shapes do not broadcast: {shapes}") from None
    return shape or rows_of(state)


def _check_out(out: Array, size: Size, dtype: Any) -> None:
    shape, found, _ = _core.describe("out", out)
    if size is not None and to_shape("size", size) != shape:
        raise ValueError(f"size is {size}, but out has shape {shape}")
    if dtype is not None and dtype_name(dtype) != found:
        raise TypeError(f"dtype is {dtype_name(dtype)}, but out has dtype {found}")


def _new_out(state: State, name: str, shape: tuple[int, ...], dtype: Any) -> Array:
    if dtype is not None:
        return empty_like_state(state, shape, dtype_name(dtype))
    default = DEFAULT_DTYPES.get(name) or framework_of(counter_of(state)).default_float()
    return empty_like_state(state, shape, default)


def fill(name: str, state: State, values: tuple[Any, ...], size: Size, options: Options) -> Array:
    """Draws from the distribution or op `name`, with `values` as its parameters."""
    out = options.pop("out", None)
    dtype = options.pop("dtype", None)
    is_scalar = False
    if out is None:
        shape = (
            _natural_shape(state, name, values, options) if size is None else to_shape("size", size)
        )
        out = _new_out(state, name, shape, dtype)
        is_scalar = size is None and not shape
    elif size is not None or dtype is not None:
        _check_out(out, size, dtype)
    _core.fill(state, name, values, out, options)
    return out[()] if is_scalar else out


def from_catalog(name: str) -> Callable[[Function], Function]:
    """Turns a stub into the built-in function that draws from the distribution `name`.

    The stub takes the state, the first few or all of the distribution's
    parameters, `size` and the options.
    """

    def build(stub: Function) -> Function:
        arguments = inspect.signature(stub).parameters.values()
        bare = inspect.Signature([a.replace(annotation=a.empty) for a in arguments])
        # The form in which inspect and help() find a built-in function's signature.
        doc = f"{stub.__name__}{bare}\n--\n\n{inspect.getdoc(stub)}"
        *keywords, _options = bare.parameters
        return cast(Function, _core.implement(name, stub, doc, keywords, fill))

    return build

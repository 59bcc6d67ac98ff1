"""What makes the registry's fills behave as the methods of numpy.random.Generator do.

A call that a fill refuses is put to NumPy's own method. That raises its own exception, or it
takes what a fill does not: NaN, an infinity, or parameters whose values overflow.
"""

import functools
import inspect
import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from philox import _core, _generated
from philox._bit_generator import BitGenerator
from philox._registry import SCHEMAS
from philox._states import split

Method = TypeVar("Method", bound=Callable[..., Any])
Words = NDArray[np.uint64]

REFUSALS = (TypeError, ValueError, OverflowError)
_MAX_RANK = 8
_NOTHING = np.dtype([])
# The parameters that NumPy takes as integers alone, and those of which it refuses -0.0.
_WHOLE = {"binomial": {"n"}, "hypergeometric": {"ngood", "nbad", "nsample"}}
_UNSIGNED = {"kappa", "nonc", "scale", "shape", "sigma", "a"}


def fill_of(method: str) -> str:
    """The registry's name for what a method draws."""
    if method in SCHEMAS:
        return method
    return "uniform" if method == "random" else method.removeprefix("standard_")


def with_shortcut(body: Method) -> Method:
    """Lets a call with plain numbers go to its fill in C++, without running `body`."""
    name = fill_of(body.__name__)
    whole = _WHOLE.get(name, set())
    parameters = [
        (
            p.name,
            p.name if p.name in SCHEMAS[name].arguments else "",
            p.default is p.empty,
            p.name not in whole,
        )
        for p in list(inspect.signature(body).parameters.values())[1:]
    ]
    wrap = None
    if name == "integers":
        # One bound alone is the upper one, so the shortcut is for both.
        parameters[:2] = [(bound, bound, True, False) for bound in ("low", "high")]
        parameters[-1], wrap = ("endpoint", "", False, False), np.int64
    method = _core.shortcut(_core.Method, name, body, wrap, parameters)
    return cast(Method, functools.update_wrapper(method, body))


def numpy_checks(method: str, /, *arguments: Any, **keywords: Any) -> Any:
    """Raises or warns as NumPy does for this call, and draws nothing from any state."""
    return getattr(np.random.Generator(BitGenerator(0)), method)(*arguments, **keywords)


def _on_child(words: Words, method: str, /, *arguments: Any, **keywords: Any) -> Any:
    """NumPy's own method, for a call that it has checked."""
    child = np.random.Generator(BitGenerator(0))
    cast(BitGenerator, child.bit_generator).restart(split(words, 1)[0])
    with warnings.catch_warnings(action="ignore"):
        return getattr(child, method)(*arguments, **keywords)


def numpy_draws(words: Words, method: str, /, *arguments: Any, **keywords: Any) -> Any:
    """NumPy's own method, on a child of the state. An error leaves the state as it was."""
    numpy_checks(method, *arguments, **keywords)
    return _on_child(words, method, *arguments, **keywords)


def shape_for(size: Any) -> tuple[int, ...]:
    """Refuses what NumPy does, since the array that it makes has no bytes."""
    return tuple(np.empty(size, _NOTHING).shape)


def _numbers(value: Any) -> Any:
    if isinstance(value, str | bytes):
        raise TypeError
    return value


def to_floats(value: Any) -> NDArray[np.float64]:
    if isinstance(value, np.ndarray) or np.iscomplexobj(value):
        return np.asarray(value).astype(np.float64, casting="safe", copy=False)
    return np.asarray(_numbers(value), np.float64)


def to_integers(value: Any) -> NDArray[np.int64]:
    if isinstance(value, np.ndarray):
        return np.asarray(value).astype(np.int64, casting="safe", copy=False)
    return np.asarray(_numbers(value), np.int64)


def fill(words: Words, name: str, size: Any, parameters: dict[str, Any], **options: Any) -> Any:
    """A fill with any rank, whose one value with no `size` is a NumPy scalar."""
    function = getattr(_generated, name)
    if size is None and options.get("out") is None:
        if all(getattr(each, "ndim", 0) <= _MAX_RANK for each in parameters.values()):
            return function(words, **parameters, **options)
        size = np.broadcast(*parameters.values()).shape
    shape = options["out"].shape if size is None else shape_for(size)
    if len(shape) <= _MAX_RANK:
        return function(words, **parameters, size=shape, **options)
    flat = {
        key: np.broadcast_to(each, shape).ravel() if np.ndim(each) else each
        for key, each in parameters.items()
    }
    out = options.pop("out", None)
    values = function(words, **flat, size=np.prod(shape).item(), **options).reshape(shape)
    if out is None:
        return values
    out[...] = values
    return out


def _parameter(name: str, key: str, value: Any) -> Any:
    is_whole = key in _WHOLE.get(name, ())
    array = to_integers(value) if is_whole else to_floats(value)
    if key in _UNSIGNED and np.signbit(array).any():
        raise ValueError
    return array if array.ndim else (int if is_whole else float)(value)


def _check_output(size: Any, has_arrays: bool, dtype: Any, out: Any) -> None:
    if np.dtype(dtype) not in (np.float32, np.float64):
        raise TypeError
    if out is None:
        return
    is_dense = out.flags.c_contiguous if has_arrays else out.flags.forc
    if not is_dense or (size is not None and shape_for(size) != out.shape):
        raise ValueError


def draw(words: Words, method: str, size: Any, *given: Any, **output: Any) -> Any:
    """One of NumPy's distributions. `output` has `dtype` and `out`, if the method does."""
    name = fill_of(method)
    parameters = {}
    try:
        for key, value in zip(SCHEMAS[name].arguments, given, strict=False):
            parameters[key] = _parameter(name, key, value)
        if output:
            _check_output(size, any(map(np.ndim, parameters.values())), **output)
        values = fill(words, name, size, parameters, **output)
    except (*REFUSALS, AttributeError):
        pass
    else:
        return values.item() if isinstance(values, np.generic) else values

    model = numpy_checks(method, *given, size, **output)
    if np.size(model) <= 1:
        return _on_child(words, method, *given, size, **output)
    # Elements with parameters that a fill takes keep their values.
    arrays = {
        key: np.broadcast_to(np.asarray(each, float) if np.ndim(each) else float(each), model.shape)
        for key, each in zip(SCHEMAS[name].arguments, given, strict=False)
    }
    ours = fill(words, name, model.shape, arrays, dtype=model.dtype, on_invalid="mark")
    theirs = _on_child(words, method, *given, size, **output)
    np.copyto(theirs, ours, where=~(np.isnan(ours) if ours.dtype.kind == "f" else ours < 0))
    return theirs

"""What DLPack leaves unsaid: how each framework allocates, and orders its work.

No framework but NumPy is imported until one of its arrays is seen.
"""

import functools
import importlib
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from philox import _core
from philox._types import Array

_DLPACK_VERSION = (1, 0)
_DLPACK_CUDA_DEVICES = (2, 13)
_NO_STREAM = -1

# An ndarray or a DLPack capsule, and the framework's current stream if it has one.
Loan: TypeAlias = tuple[Any, int | None]


class Framework:
    """Any producer of DLPack tensors."""

    writable = True
    why_read_only = "is read-only, and would have to be written"
    # DLPack's C API, which the extension then uses in place of `lend`.
    exchange_api: object = None
    # To be called with a tuple of arrays that have been written.
    written: Callable[[Any], object] | None = None

    def lend(self, name: str, array: Array, stream: int) -> Loan:
        """Lets the extension reach the memory of `array`, the argument `name`.

        A framework with no current stream makes the array ready on `stream`.
        """
        if not hasattr(array, "__dlpack__"):
            raise TypeError(f"{name} must be an array that supports DLPack, but is {array!r:.60}")
        on_cuda = array.__dlpack_device__()[0] in _DLPACK_CUDA_DEVICES
        ready_on = stream if on_cuda and stream != _NO_STREAM else None
        return _export(name, array, ready_on), None

    def default_float(self) -> str:
        return "float64"

    def empty(self, like: Array, shape: tuple[int, ...], dtype: str) -> Array:
        """A new array on the device of `like`."""
        if not (self.writable and hasattr(like, "__array_namespace__")):
            raise TypeError(
                f"state is a {type(like).__name__}, and philox cannot make and write arrays of "
                "that kind; use a NumPy, PyTorch or CuPy state, and from_dlpack on the result"
            )
        xp = like.__array_namespace__()
        return xp.empty(shape, dtype=getattr(xp, dtype), device=like.device)

    def cast(self, array: Array, dtype: str) -> Array:
        """`array`, or a copy of it, with the given type."""
        on_cuda = array.__dlpack_device__()[0] in _DLPACK_CUDA_DEVICES
        return (array if on_cuda else self.to_numpy(array)).astype(dtype)

    def to_numpy(self, array: Array) -> np.ndarray:
        """Waits for a device array, and copies it."""
        return np.from_dlpack(array, device="cpu")


def _export(name: str, array: Array, stream: int | None) -> Any:
    try:
        try:
            return array.__dlpack__(stream=stream, max_version=_DLPACK_VERSION)
        except TypeError:  # How DLPack says to find a producer from before version 1.
            return array.__dlpack__(stream=stream)
    except BufferError as error:
        raise TypeError(f"{name} cannot be shared through DLPack: {error}") from error


def _numpy_dtype(dtype: str) -> Any:
    if dtype != "bfloat16":
        return dtype
    try:
        return importlib.import_module("ml_dtypes").bfloat16
    except ImportError as error:
        raise TypeError("dtype bfloat16 needs a PyTorch state or the ml_dtypes package") from error


class NumPy(Framework):
    """The extension reads these arrays itself."""

    def empty(self, like: Array, shape: tuple[int, ...], dtype: str) -> Array:
        return np.empty(shape, _numpy_dtype(dtype))

    def cast(self, array: Array, dtype: str) -> Array:
        return np.asarray(array).astype(dtype)

    def to_numpy(self, array: Array) -> np.ndarray:
        return np.asarray(array)


class Literals(NumPy):
    """Numbers, lists and whatever else NumPy can convert, such as a pandas Series.

    A write might only reach a copy.
    """

    writable = False

    def lend(self, name: str, array: Array, stream: int) -> Loan:
        try:
            return np.asarray(array), None
        except ValueError as error:
            raise ValueError(f"{name} is not an array: {error}") from error


class Jax(Framework):
    """Its arrays are immutable, though their DLPack tensors do not say so."""

    writable = False

    def to_numpy(self, array: Array) -> np.ndarray:
        return np.asarray(array)


class CuPy(Framework):
    def __init__(self) -> None:
        self._cupy = importlib.import_module("cupy")
        if np.lib.NumpyVersion(version := self._cupy.__version__) < "13.4.0":
            # Its DLPack tensors do not say whether they may be written.
            self.why_read_only = f"is from CuPy {version}, but philox needs 13.4 or later to write"

    def lend(self, name: str, array: Array, stream: int) -> Loan:
        current = self._cupy.cuda.get_current_stream(array.data.device_id).ptr
        return _export(name, array, _NO_STREAM), current

    def empty(self, like: Array, shape: tuple[int, ...], dtype: str) -> Array:
        with like.device:
            return self._cupy.empty(shape, _numpy_dtype(dtype))

    def cast(self, array: Array, dtype: str) -> Array:
        with array.device:
            return array.astype(dtype)

    def to_numpy(self, array: Array) -> np.ndarray:
        return np.asarray(array.get())


class Unusable(Framework):
    def __init__(self, reason: str) -> None:
        self._reason = reason

    def lend(self, name: str, array: Array, stream: int) -> Loan:
        raise TypeError(f"{name} {self._reason}")


def _is_supported_tensor_type(kind: object) -> bool:
    return isinstance(kind, type) and hasattr(kind, "__dlpack_c_exchange_api__")


def autograd_hooks() -> tuple[int, Callable[[], None]] | None:
    """For binding/autograd.cc, if the program has imported PyTorch.

    They are the address of a C function that finds a backward pass, and the
    check to make before a state advances in one.
    """
    if not _is_supported_tensor_type(getattr(sys.modules.get("torch"), "Tensor", None)):
        return None
    from philox._torch_checkpoints import check_advance
    from philox._torch_internals import backward_pass_address

    return backward_pass_address(), check_advance


def _identify_torch(kind: type) -> Framework:
    if not _is_supported_tensor_type(kind):
        version = importlib.import_module("torch").__version__
        return Unusable(f"is from PyTorch {version}, but philox needs 2.10 or later")
    from philox._torch_tensors import Torch

    return Torch.for_type(kind)


def _identify(kind: type) -> Framework:
    if issubclass(kind, np.ndarray):
        return NumPy()
    if issubclass(kind, list | tuple | range | int | float | complex | np.generic):
        return Literals()
    if hasattr(kind, "__array__") and not hasattr(kind, "__dlpack__"):
        return Literals()
    packages = {base.__module__.partition(".")[0] for base in kind.__mro__}
    if hasattr(kind, "__dlpack__"):
        if "torch" in packages:
            return _identify_torch(kind)
        if "cupy" in packages:
            return CuPy()
    return Jax() if packages & {"jax", "jaxlib"} else Framework()


_FRAMEWORKS: dict[type, Framework] = {}


def framework_of(array: Array) -> Framework:
    kind = type(array)
    return _FRAMEWORKS.get(kind) or _FRAMEWORKS.setdefault(kind, _identify(kind))


def dtype_name(dtype: Any) -> str:
    """NumPy's name for any framework's dtype."""
    try:
        return _dtype_name(dtype)
    except TypeError:
        raise TypeError(f"dtype must be a numeric type such as float32, but is {dtype!r}") from None


@functools.lru_cache(typed=True)
def _dtype_name(dtype: Any) -> str:
    if type(dtype).__module__ == "torch":
        dtype = str(dtype).removeprefix("torch.")
    if dtype == "bfloat16" or np.dtype(dtype).name == "bfloat16":
        return "bfloat16"
    parsed = np.dtype(dtype)
    if parsed.kind not in "biufc" or not parsed.isnative:
        raise TypeError
    return str(parsed.name)


def describe_parameter(name: str, value: Any) -> tuple[tuple[int, ...], str, str]:
    """Its shape, dtype and device."""
    if value is None or isinstance(value, str | bytes):
        raise TypeError(f"{name} must be a number or an array, but is {value!r:.60}")
    return _core.describe(name, value)


def convert(name: str, value: Any, dtype: str, taken: str) -> Any:
    """Called by the extension to make a parameter a number, or an array that it takes.

    `taken` lists the dtypes that need no cast to `dtype`.
    """
    shape, found, device = describe_parameter(name, value)
    framework = framework_of(value)
    if not shape and device == "cpu" and hasattr(value, "item"):
        return value.item()
    if found in taken.split(", "):
        return value
    source = np.dtype("float32" if found == "bfloat16" else found)
    if np.can_cast(source, dtype, "safe" if np.dtype(dtype).kind in "iu" else "same_kind"):
        return framework.cast(value, dtype)
    if source.kind in "iu" and device == "cpu":
        values = framework.to_numpy(value)
        if np.array_equal(converted := values.astype(dtype), values):
            return converted
        raise ValueError(f"{name} has values that {dtype} cannot hold")
    raise TypeError(f"{name} has dtype {found}, which does not convert safely to {dtype}")

"""Direct calls on PyTorch tensors. This is imported when the first tensor is seen."""

from typing import Any

import numpy as np
import torch

from philox import _torch_internals as internals
from philox._frameworks import Framework, Unusable, dtype_name
from philox._types import Array


class Torch(Framework):
    """Its C API is fast and gives the current stream, but checks nothing."""

    def __init__(self) -> None:
        self.exchange_api = torch.Tensor.__dlpack_c_exchange_api__
        # Autograd finds out by a tensor's version that a saved value has changed.
        self.written = internals.increment_versions

    @classmethod
    def for_type(cls, kind: Any) -> Framework:
        if kind.__torch_dispatch__ is not torch.Tensor.__torch_dispatch__:
            return Unusable(f"is a {kind.__name__}, with no memory of its own; see philox.torch")
        return cls()

    def check_floats(self, name: str, array: Array) -> None:
        """Called by the extension for each real or complex tensor."""
        if array.requires_grad and torch.is_grad_enabled():
            raise ValueError(
                f"{name} requires grad, which a direct call would lose; "
                "use torch.no_grad(), detach() or philox.torch"
            )
        if array.is_conj() or array.is_neg():
            raise ValueError(f"{name} is a lazily conjugated or negated view")

    def default_float(self) -> str:
        return dtype_name(torch.get_default_dtype())

    def empty(self, like: Array, shape: tuple[int, ...], dtype: str) -> Array:
        return like.new_empty(shape, dtype=getattr(torch, dtype))

    def cast(self, array: Array, dtype: str) -> Array:
        return array.to(getattr(torch, dtype))

    def to_numpy(self, array: Array) -> np.ndarray:
        return np.asarray(array.numpy(force=True))

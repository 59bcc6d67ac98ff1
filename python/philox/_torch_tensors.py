"""Direct calls on PyTorch tensors. This is imported when the first tensor is seen."""

from typing import Any

import numpy as np
import torch
from torch.autograd import forward_ad

from philox import _torch_checkpoints as checkpoints
from philox import _torch_internals as internals
from philox._frameworks import Framework, Unusable, dtype_name
from philox._types import Array


def check_vmap(level: internals.Vmap, advances: bool) -> None:
    """Refuses a draw whose one result would serve all rows of a vmap, unless that was asked for."""
    if level.randomness != "same":
        raise ValueError(
            f"state is not mapped over, so under vmap(randomness={level.randomness!r}) every row "
            "would get the same numbers; draw for all rows outside vmap and map over the result, "
            "or pass randomness='same'"
        )
    if advances and internals.in_chunked_vmap():
        raise ValueError(
            "state cannot advance under a vmap with chunk_size, since each chunk would get other "
            "numbers; split outside vmap, and pass advance=False inside it"
        )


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

    @internals.never_compile
    def check_call(self, state: Array, advances: bool) -> None:
        """Called by the extension before each op that takes a tensor."""
        if internals.is_intercepted():
            if tracer := internals.tracer():
                raise ValueError(
                    f"{tracer} cannot see a direct call, and would leave its result unwritten; "
                    "use philox.torch.draw, fold_in, split or dropout"
                )
            for level in internals.vmaps():
                check_vmap(level, advances)
        if advances:
            if checkpoints.READS:
                checkpoints.note_advance(state)
        elif isinstance(state, torch.Tensor):
            checkpoints.check_read("state", state)

    def check_floats(self, name: str, array: Array, is_complex: bool) -> None:
        """Called by the extension for each real or complex tensor."""
        if array.requires_grad and torch.is_grad_enabled():
            raise ValueError(
                f"{name} requires grad, which a direct call would lose; "
                "use torch.no_grad(), detach() or philox.torch"
            )
        if internals.in_forward_mode() and forward_ad.unpack_dual(array).tangent is not None:
            raise ValueError(f"{name} has a forward-mode tangent, which a direct call would lose")
        if (is_complex and array.is_conj()) or array.is_neg():
            raise ValueError(f"{name} is a lazily conjugated or negated view")

    def default_float(self) -> str:
        return dtype_name(torch.get_default_dtype())

    def empty(self, like: Array, shape: tuple[int, ...], dtype: str) -> Array:
        return like.new_empty(shape, dtype=getattr(torch, dtype))

    def cast(self, array: Array, dtype: str) -> Array:
        return array.to(getattr(torch, dtype))

    def to_numpy(self, array: Array) -> np.ndarray:
        return np.asarray(array.numpy(force=True))

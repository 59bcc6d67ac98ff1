"""Every distribution as a custom op."""

import inspect
from collections.abc import Sequence
from numbers import Number
from typing import Any

import torch
from torch import Tensor

import philox
from philox._calls import DEFAULT_DTYPES
from philox.torch._states import check_tensor, refuse_recomputation

_FILLS = {
    name: function
    for name, function in inspect.getmembers(philox, inspect.isroutine)
    if "options" in inspect.signature(function).parameters
}

# `keywords` names the numbers and then the tensors, between spaces.
_SCHEMA = (
    "(Tensor{} state, str name, SymInt[] size, ScalarType dtype, SymInt[]? global_shape, "
    "SymInt[]? origin, str keywords, Scalar[] numbers, Tensor[] tensors) -> Tensor"
)


def _empty(state: Tensor, name: str, size: Sequence[int], dtype: torch.dtype, *_: Any) -> Tensor:
    return state.new_empty(size, dtype=dtype)


def _define(op_name: str, *, advance: bool) -> Any:
    def kernel(
        state: Tensor,
        name: str,
        size: Sequence[int],
        dtype: torch.dtype,
        global_shape: Sequence[int] | None,
        origin: Sequence[int] | None,
        keywords: str,
        numbers: Sequence[complex],
        tensors: Sequence[Tensor],
    ) -> Tensor:
        if advance:
            refuse_recomputation()
        out = _empty(state, name, size, dtype)
        values = dict(zip(keywords.split(), [*numbers, *tensors], strict=True))
        _FILLS[name](
            state, out=out, advance=advance, global_shape=global_shape, origin=origin, **values
        )
        return out

    op = torch.library.custom_op(
        op_name,
        kernel,
        mutates_args=("state",) if advance else (),
        schema=_SCHEMA.format("(a!)" if advance else ""),
    )
    op.register_fake(_empty)
    return op


_draw = _define("philox::draw", advance=True)
_draw_at = _define("philox::draw_at", advance=False)


def draw(
    name: str,
    state: Tensor,
    size: Sequence[int],
    *,
    dtype: torch.dtype | None = None,
    advance: bool = True,
    global_shape: Sequence[int] | None = None,
    origin: Sequence[int] | None = None,
    **parameters: complex | Tensor,
) -> Tensor:
    """What the function `philox.<name>` gives, in a new tensor of shape `size`.

        noise = philox.torch.draw("normal", state, x.shape, scale=0.1)

    The result has no gradient with respect to `parameters`. Inside a
    checkpointed function, `advance` must be False.
    """
    if name not in _FILLS:
        raise ValueError(f"name must be a distribution or op of philox, but is {name!r}")
    check_tensor("state", state)
    numbers = {key: value for key, value in parameters.items() if not isinstance(value, Tensor)}
    tensors = {key: x.detach() for key, x in parameters.items() if isinstance(x, Tensor)}
    for key, value in numbers.items():
        if not isinstance(value, Number | torch.SymInt | torch.SymFloat):
            raise TypeError(f"{key} must be a number or a tensor, but is {value!r}")
    if not isinstance(size, Sequence):
        raise TypeError(f"size must be a tuple, but is {size!r}")
    if dtype is None and name == "dropout" and "x" in tensors:
        dtype = tensors["x"].dtype
    elif dtype is None:
        default = DEFAULT_DTYPES.get(name)
        dtype = getattr(torch, default) if default else torch.get_default_dtype()
    elif not isinstance(dtype, torch.dtype):
        raise TypeError(f"dtype must be a torch.dtype, but is {dtype!r}")
    values = " ".join([*numbers, *tensors]), list(numbers.values()), list(tensors.values())
    op = _draw if advance else _draw_at
    result: Tensor = op(state, name, size, dtype, global_shape, origin, *values)
    return result

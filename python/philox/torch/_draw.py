"""Every distribution as a custom op."""

import inspect
from collections.abc import Sequence
from numbers import Number
from typing import Any

import torch
from torch import Tensor

import philox
from philox._registry import SCHEMAS
from philox._torch_internals import requires_grad
from philox.torch._checks import (
    check_meta_is_not_mixed,
    check_no_forward_mode,
    check_tensor,
    guard_vmap,
)
from philox.torch._gradients import WithGradientOf, rule_for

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


def _fake(state: Tensor, name: str, size: Sequence[int], dtype: torch.dtype, *rest: Any) -> Tensor:
    *_, keywords, numbers, tensors = rest
    named = zip(keywords.split()[len(numbers) :], tensors, strict=True)
    check_meta_is_not_mixed(state=state, **dict(named))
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
        out = state.new_empty(size, dtype=dtype)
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
    op.register_fake(_fake)
    guard_vmap(op, keys=[0], advances=advance)
    return op


_draw = _define("philox::draw", advance=True)
_draw_at = _define("philox::draw_at", advance=False)


def _result_type(name: str, dtype: object, parameters: dict[str, Any]) -> torch.dtype:
    if isinstance(dtype, torch.dtype):
        return dtype
    if dtype is not None:
        raise TypeError(f"dtype must be a torch.dtype, but is {dtype!r}")
    # Of the names that are not the registry's, only `choice` gives no floats.
    schema = SCHEMAS.get("integers" if name == "choice" else name, SCHEMAS["normal"])
    if isinstance(like := parameters.get(schema.dtype_argument), Tensor):
        return like.dtype
    default = schema.default_dtype
    return torch.get_default_dtype() if default == "float64" else getattr(torch, default)


def _wanting_gradients(name: str, dtype: torch.dtype, parameters: dict[str, Any]) -> list[str]:
    """The parameters that autograd will ask a gradient for."""
    if not (dtype.is_floating_point or dtype.is_complex):
        return []
    tensors = {key: x for key, x in parameters.items() if isinstance(x, Tensor)}
    if any(x.is_floating_point() or x.is_complex() for x in tensors.values()):
        check_no_forward_mode(f"a draw of {name} with a tensor as a parameter")
    return [key for key, x in tensors.items() if torch.is_grad_enabled() and requires_grad(x)]


def _cast(value: complex | Tensor, dtype: torch.dtype) -> complex | Tensor:
    return value.to(dtype) if isinstance(value, Tensor) else value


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

    Gradients reach the parameters of normal, uniform, exponential, gumbel,
    laplace, cauchy and lognormal, gamma's `scale` and dropout's `x`. Any other
    parameter that requires grad is refused, unless the result is of integers or
    bools, which have no gradient. Inside a checkpointed function, `advance` must
    be False.
    """
    if name not in _FILLS:
        raise ValueError(f"name must be a distribution or op of philox, but is {name!r}")
    if name == "sample":  # It writes to some of its arguments.
        raise ValueError("sample has an op of its own: philox.torch.sample")
    check_tensor("state", state)
    for key, value in parameters.items():
        if not isinstance(value, Tensor | Number | torch.SymInt | torch.SymFloat):
            raise TypeError(f"{key} must be a number or a tensor, but is {value!r}")
    if not isinstance(size, Sequence):
        raise TypeError(f"size must be a tuple, but is {size!r}")
    dtype = _result_type(name, dtype, parameters)

    def run(state: Tensor, dtype: torch.dtype, values: dict[str, Any]) -> Tensor:
        numbers = {key: value for key, value in values.items() if not isinstance(value, Tensor)}
        tensors = {key: x.detach() for key, x in values.items() if isinstance(x, Tensor)}
        operands = " ".join([*numbers, *tensors]), list(numbers.values()), list(tensors.values())
        op = _draw if advance else _draw_at
        result: Tensor = op(state, name, size, dtype, global_shape, origin, *operands)
        return result

    wanted = _wanting_gradients(name, dtype, parameters)
    if not wanted:
        return run(state, dtype, parameters)
    rule = rule_for(name, dtype, wanted)
    # The standard draw advances this copy. A compiled backward pass that draws it again is
    # thereby refused, where it would otherwise find `state` already advanced.
    before = state.clone() if advance else state
    values = run(state, dtype, parameters)
    # A 16-bit value is the float32 one, rounded.
    wide = torch.promote_types(dtype, torch.float32)
    standard: dict[str, Any] = {**parameters, **rule.standard}
    if name == "dropout":
        standard["x"] = state.new_ones(size, dtype=wide)
    arguments = [parameters.get(key, default) for key, default in rule.standard.items()]
    formula = rule.formula(run(before, wide, standard), *[_cast(x, wide) for x in arguments])
    result: Tensor = WithGradientOf.apply(formula.to(dtype), values)
    return result

"""Gradients of draws, by reparameterization.

A draw is a formula of its parameters and of a standard draw from the same state.
The result keeps the bytes of the draw itself, and takes the formula's
derivatives, of every order.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor


class Rule(NamedTuple):
    """How a distribution's values depend on the parameters that have a gradient.

    Attributes:
        standard: Those parameters, with the values that give the standard draw.
        formula: Takes the standard draw and then those parameters.
    """

    standard: dict[str, float]
    formula: Callable[..., Tensor]


_LOCATION_AND_SCALE = Rule({"loc": 0.0, "scale": 1.0}, lambda z, loc, scale: loc + scale * z)
_SCALE = Rule({"scale": 1.0}, lambda z, scale: scale * z)

_RULES = {
    "normal": _LOCATION_AND_SCALE,
    "gumbel": _LOCATION_AND_SCALE,
    "laplace": _LOCATION_AND_SCALE,
    "cauchy": _LOCATION_AND_SCALE,
    "exponential": _SCALE,
    "gamma": _SCALE,
    "uniform": Rule({"low": 0.0, "high": 1.0}, lambda u, low, high: low * (1 - u) + high * u),
    "lognormal": Rule(
        {"mean": 0.0, "sigma": 1.0}, lambda y, mean, sigma: (mean + sigma * y.log()).exp()
    ),
    "dropout": Rule({"x": 1.0}, lambda kept, x: torch.where(kept != 0, x * kept, 0)),
}


def rule_for(name: str, dtype: torch.dtype, wanted: list[str]) -> Rule:
    """The rule of the distribution `name`, which must cover the `wanted` parameters."""
    rule = _RULES.get(name) if name == "normal" or not dtype.is_complex else None
    for key in wanted:
        if rule is None or key not in rule.standard:
            raise ValueError(
                f"{key} requires grad, but {name} of {dtype} has no gradient with respect to it; "
                f"pass {key}.detach()"
            )
    assert rule is not None
    return rule


@torch.library.custom_op("philox::copy_after", mutates_args=())
def _copy_after(values: Tensor, formula: Tensor) -> Tensor:
    """A copy of `values`, which the compiler cannot make until it has computed `formula`.

    It would otherwise put the standard draw off until the backward pass, by when
    the state may have advanced.
    """
    return values.clone()


@_copy_after.register_fake
def _(values: Tensor, formula: Tensor) -> Tensor:
    return torch.empty_like(values)


class WithGradientOf(torch.autograd.Function):
    """`apply(formula, values)` equals `values`, and passes its gradient on to `formula`."""

    generate_vmap_rule = True

    @staticmethod
    def forward(formula: Tensor, values: Tensor) -> Tensor:
        result: Tensor = _copy_after(values, formula)
        return result

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Tensor, Tensor], output: Tensor) -> None:
        """The backward pass needs nothing."""

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return gradient, None

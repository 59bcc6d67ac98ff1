"""Initializers that give the same weights on any number of devices.

    root = philox.seed(42)
    for name, parameter in model.named_parameters():
        if parameter.ndim > 1:  # Weight matrices and embeddings.
            philox.torch.init.normal_(parameter, root, name, std=0.02)
        elif "bias" in name:
            torch.nn.init.zeros_(parameter)

Other parameters, such as a LayerNorm's weight, keep their layer's constant.

The initializers are those of `torch.nn.init`, with two more arguments. The values
come from `fold_in(root, name)`, so they depend on no other parameter, and `root`
does not advance. Of a DTensor each process fills its own shard, with no
communication.
"""

import math
from collections.abc import Callable
from typing import Any, Literal

import torch
from torch import Tensor

import philox
from philox._state_io import host_copy
from philox._types import State
from philox.torch._checks import check_tensor
from philox.torch._names import parameter_name
from philox.torch._shards import windows

__all__ = [
    "fill_",
    "kaiming_normal_",
    "kaiming_uniform_",
    "normal_",
    "trunc_normal_",
    "uniform_",
    "xavier_normal_",
    "xavier_uniform_",
]

_Mode = Literal["fan_in", "fan_out"]


def fill_(
    tensor: Tensor, root: State, name: str, distribution: Callable[..., Any], **parameters: Any
) -> Tensor:
    """Fills `tensor` from any distribution, such as `philox.laplace`, and returns it."""
    check_tensor("tensor", tensor)
    if not isinstance(name, str):
        raise TypeError(f"name must be the parameter's name, but is {name!r}")
    state = philox.fold_in(host_copy("root", root), parameter_name(tensor, name))
    with torch.no_grad():
        for part, origin in windows(tensor):
            distribution(
                state,
                out=part,
                advance=False,
                global_shape=tensor.shape,
                origin=origin,
                **parameters,
            )
    # A DTensor has a version of its own, besides its shard's.
    torch.autograd.graph.increment_version(tensor)
    return tensor


def uniform_(tensor: Tensor, root: State, name: str, a: float = 0.0, b: float = 1.0) -> Tensor:
    """Uniform on [a, b), or all `a` if that is `b`."""
    if a == b:
        return normal_(tensor, root, name, mean=a, std=0)
    return fill_(tensor, root, name, philox.uniform, low=a, high=b)


def normal_(tensor: Tensor, root: State, name: str, mean: float = 0.0, std: float = 1.0) -> Tensor:
    """Normal with the given mean and standard deviation."""
    return fill_(tensor, root, name, philox.normal, loc=mean, scale=std)


def trunc_normal_(
    tensor: Tensor,
    root: State,
    name: str,
    mean: float = 0.0,
    std: float = 1.0,
    a: float | None = None,
    b: float | None = None,
) -> Tensor:
    """A normal, given that it lies in [a, b].

    As in torch, the bounds are values and not multiples of `std`, and are -2 and
    2 by default. A `mean` that is not inside a default bound is refused.
    """
    if (a is None and mean <= -2) or (b is None and mean >= 2):
        raise ValueError(
            f"mean is {mean}, but a and b are -2 and 2 by default, whatever mean and std are; "
            "give a and b"
        )
    a, b = -2.0 if a is None else a, 2.0 if b is None else b
    return fill_(tensor, root, name, philox.truncated_normal, loc=mean, scale=std, low=a, high=b)


def _fans(tensor: Tensor) -> dict[str, int]:
    if tensor.ndim < 2:
        raise ValueError(f"tensor needs two dimensions to have a fan, but has shape {tensor.shape}")
    field = math.prod(tensor.shape[2:])
    return {"fan_in": max(tensor.shape[1] * field, 1), "fan_out": max(tensor.shape[0] * field, 1)}


def _xavier_std(tensor: Tensor, gain: float) -> float:
    return gain * math.sqrt(2 / sum(_fans(tensor).values()))


def _kaiming_std(tensor: Tensor, a: float, mode: _Mode, nonlinearity: Any) -> float:
    if mode not in (fans := _fans(tensor)):
        raise ValueError(f"mode must be 'fan_in' or 'fan_out', but is {mode!r}")
    return float(torch.nn.init.calculate_gain(nonlinearity, a)) / math.sqrt(fans[mode])


def _centered_uniform_(tensor: Tensor, root: State, name: str, std: float) -> Tensor:
    return uniform_(tensor, root, name, -math.sqrt(3) * std, math.sqrt(3) * std)


def xavier_uniform_(tensor: Tensor, root: State, name: str, gain: float = 1.0) -> Tensor:
    """Uniform with variance gain**2 * 2 / (fan_in + fan_out)."""
    return _centered_uniform_(tensor, root, name, _xavier_std(tensor, gain))


def xavier_normal_(tensor: Tensor, root: State, name: str, gain: float = 1.0) -> Tensor:
    """Normal with variance gain**2 * 2 / (fan_in + fan_out)."""
    return normal_(tensor, root, name, std=_xavier_std(tensor, gain))


def kaiming_uniform_(
    tensor: Tensor,
    root: State,
    name: str,
    a: float = 0.0,
    mode: _Mode = "fan_in",
    nonlinearity: str = "leaky_relu",
) -> Tensor:
    """Uniform with variance gain**2 / fan, for the gain of `nonlinearity` with slope `a`."""
    return _centered_uniform_(tensor, root, name, _kaiming_std(tensor, a, mode, nonlinearity))


def kaiming_normal_(
    tensor: Tensor,
    root: State,
    name: str,
    a: float = 0.0,
    mode: _Mode = "fan_in",
    nonlinearity: str = "leaky_relu",
) -> Tensor:
    """Normal with variance gain**2 / fan, for the gain of `nonlinearity` with slope `a`."""
    return normal_(tensor, root, name, std=_kaiming_std(tensor, a, mode, nonlinearity))

"""The distributions of the C++ catalog, under NumPy's names.

Each is a signature and a docstring; `from_catalog` supplies the body.
"""

from typing import Unpack

import numpy as np

from philox._calls import fill, from_catalog
from philox._types import Array, Options, Parameter, Size, State


@from_catalog("bits")
def bits(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """The raw random words, as uint32 or any other integer `dtype`."""


@from_catalog("uniform")
def uniform(
    state: State,
    low: Parameter = 0.0,
    high: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Uniform on [low, high), after rounding. For a complex `dtype`, each part is."""


@from_catalog("uniform_positive")
def uniform_positive(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """Uniform on (0, 1], for code that takes its logarithm."""


@from_catalog("normal")
def normal(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Normal with mean `loc` and standard deviation `scale`.

    For a complex `dtype`, the mean of |z - loc|**2 is scale**2.
    """


def truncated_normal(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    low: Parameter | None = None,
    high: Parameter | None = None,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """A normal, given that it lies in [low, high].

    The bounds are in the units of the values, and may be infinite. With a `loc`
    or a `scale` both are required; the standard normal's default to -2 and 2.
    """
    standard = np.isscalar(loc) and np.isscalar(scale) and (loc, scale) == (0, 1)
    if (low is None or high is None) and not standard:
        raise TypeError("low and high are required with a loc or a scale, in the values' units")
    bounds = -2.0 if low is None else low, 2.0 if high is None else high
    return fill("truncated_normal", state, (loc, scale, *bounds), size, options)


@from_catalog("lognormal")
def lognormal(
    state: State,
    mean: Parameter = 0.0,
    sigma: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """exp of a normal with the given mean and standard deviation."""


@from_catalog("exponential")
def exponential(
    state: State, scale: Parameter = 1.0, size: Size = None, **options: Unpack[Options]
) -> Array:
    """Exponential with mean `scale`."""


@from_catalog("gumbel")
def gumbel(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The Gumbel distribution of maxima: loc - scale * log(-log(u))."""


@from_catalog("laplace")
def laplace(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Density exp(-|x - loc| / scale) / (2 * scale)."""


@from_catalog("cauchy")
def cauchy(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Cauchy with median `loc` and half width `scale`."""


@from_catalog("gamma")
def gamma(
    state: State,
    shape: Parameter,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Gamma with mean shape * scale. A small shape's values may underflow to 0."""


@from_catalog("beta")
def beta(
    state: State, a: Parameter, b: Parameter, size: Size = None, **options: Unpack[Options]
) -> Array:
    """Beta on [0, 1], with mean a / (a + b)."""


@from_catalog("chisquare")
def chisquare(state: State, df: Parameter, size: Size = None, **options: Unpack[Options]) -> Array:
    """Chi-square with `df` degrees of freedom."""


@from_catalog("standard_t")
def standard_t(state: State, df: Parameter, size: Size = None, **options: Unpack[Options]) -> Array:
    """Student's t with `df` degrees of freedom."""


@from_catalog("bernoulli")
def bernoulli(
    state: State, p: Parameter = 0.5, size: Size = None, **options: Unpack[Options]
) -> Array:
    """True with probability exactly `p`, however small."""


@from_catalog("bernoulli_bits")
def bernoulli_bits(
    state: State, p: Parameter = 0.5, size: Size = None, **options: Unpack[Options]
) -> Array:
    """`bernoulli`, eight to a byte, as numpy.packbits(bitorder="little") packs it."""


@from_catalog("poisson")
def poisson(
    state: State, lam: Parameter = 1.0, size: Size = None, **options: Unpack[Options]
) -> Array:
    """Poisson with mean `lam`. Exact at any rate."""


@from_catalog("binomial")
def binomial(
    state: State, n: Parameter, p: Parameter, size: Size = None, **options: Unpack[Options]
) -> Array:
    """The number of successes in `n` trials of probability `p`. Exact for any `n`."""


def integers(
    state: State,
    low: Parameter,
    high: Parameter | None = None,
    size: Size = None,
    *,
    endpoint: bool = False,
    **options: Unpack[Options],
) -> Array:
    """Integers in [low, high), or [low, high] with `endpoint`, with no bias.

    With no `high`, the range is [0, low). Values depend on the range, and not on `dtype`.
    """
    if high is None:
        low, high = 0, low
    # One past the largest value of a 64-bit type does not fit in that type.
    if isinstance(high, int | np.uint64) and high in (2**63, 2**64) and not endpoint:
        high, endpoint = int(high) - 1, True
    return fill("integers", state, (low, high, endpoint), size, options)


@from_catalog("uniform")
def random(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`uniform` on [0, 1)."""


@from_catalog("normal")
def standard_normal(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`normal` with mean 0 and standard deviation 1."""


@from_catalog("exponential")
def standard_exponential(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`exponential` with mean 1."""


@from_catalog("cauchy")
def standard_cauchy(state: State, size: Size = None, **options: Unpack[Options]) -> Array:
    """`cauchy` with median 0 and half width 1."""


@from_catalog("gamma")
def standard_gamma(
    state: State, shape: Parameter, size: Size = None, **options: Unpack[Options]
) -> Array:
    """`gamma` with scale 1."""

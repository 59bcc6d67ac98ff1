"""The registry's distributions and ops. tools/generate.cc writes this file."""

from typing import Unpack

from philox._registry import from_registry
from philox._types import Array, Options, Parameter, Size, State

__all__ = [
    "ball",
    "bernoulli",
    "bernoulli_bits",
    "beta",
    "binomial",
    "bits",
    "categorical",
    "cauchy",
    "chisquare",
    "dirichlet",
    "dropout",
    "exponential",
    "f",
    "gamma",
    "generalized_normal",
    "geometric",
    "gumbel",
    "hypergeometric",
    "laplace",
    "loggamma",
    "logistic",
    "lognormal",
    "logseries",
    "maxwell",
    "multinomial",
    "multivariate_hypergeometric",
    "multivariate_normal",
    "negative_binomial",
    "noncentral_chisquare",
    "noncentral_f",
    "normal",
    "pareto",
    "poisson",
    "power",
    "rademacher",
    "rayleigh",
    "roots_of_unity",
    "sample",
    "sphere",
    "standard_t",
    "stochastic_round",
    "tensorflow_uniform_full_int",
    "triangular",
    "truncated_normal",
    "uniform",
    "uniform_positive",
    "vonmises",
    "wald",
    "weibull",
    "weighted_permutation",
    "zipf",
]


@from_registry("bits")
def bits(
    state: State,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The raw random words, as integers of any width."""


@from_registry("bernoulli")
def bernoulli(
    state: State,
    p: Parameter = 0.5,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """True with probability exactly `p`, however small."""


@from_registry("bernoulli_bits")
def bernoulli_bits(
    state: State,
    p: Parameter = 0.5,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """`bernoulli`, eight to a byte, as numpy.packbits(bitorder="little") packs it."""


@from_registry("uniform")
def uniform(
    state: State,
    low: Parameter = 0.0,
    high: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Uniform on [low, high), after rounding.

    For a complex dtype, each part is. If low equals high, every value is low.
    """


@from_registry("uniform_positive")
def uniform_positive(
    state: State,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Uniform on (0, 1], for code that takes its logarithm."""


@from_registry("integers")
def integers(
    state: State,
    low: Parameter = 0,
    high: Parameter = 2,
    size: Size = None,
    *,
    endpoint: bool = False,
    **options: Unpack[Options],
) -> Array:
    """Integers in [low, high), or [low, high] with `endpoint`."""


@from_registry("normal")
def normal(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Normal with mean `loc` and standard deviation `scale`.

    For a complex dtype, the mean of |z - loc|^2 is scale^2.
    """


@from_registry("lognormal")
def lognormal(
    state: State,
    mean: Parameter = 0.0,
    sigma: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """exp of a normal with the given mean and standard deviation."""


@from_registry("exponential")
def exponential(
    state: State,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Exponential with mean `scale`."""


@from_registry("gumbel")
def gumbel(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The Gumbel distribution of maxima: loc - scale * log(-log(u))."""


@from_registry("laplace")
def laplace(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Density exp(-|x - loc| / scale) / (2 * scale)."""


@from_registry("cauchy")
def cauchy(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Cauchy with median `loc` and half width `scale`."""


@from_registry("rayleigh")
def rayleigh(
    state: State,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The length of a vector of two normals with deviation `scale`."""


@from_registry("truncated_normal")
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

    The bounds are in the units of the values, and may be infinite. With a `loc` or a
    `scale`, both are required.
    """


@from_registry("logistic")
def logistic(
    state: State,
    loc: Parameter = 0.0,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The logistic distribution: loc + scale * log(u / (1 - u))."""


@from_registry("pareto")
def pareto(
    state: State,
    a: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Pareto of the second kind, or Lomax, as in NumPy: the mass above x is (1 + x)^-a.

    A tiny `a` saturates at the largest finite value.
    """


@from_registry("power")
def power(
    state: State,
    a: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Density a x^(a - 1) on [0, 1]."""


@from_registry("weibull")
def weibull(
    state: State,
    a: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Weibull: the mass above x is exp(-x^a).

    An `a` of 0 gives 0, as in NumPy, and a tiny one saturates at the largest finite
    value.
    """


@from_registry("triangular")
def triangular(
    state: State,
    left: Parameter,
    mode: Parameter,
    right: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """A density that rises in a line from `left` to `mode`, and falls to `right`."""


@from_registry("rademacher")
def rademacher(
    state: State,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """-1 or 1, with equal chances."""


@from_registry("roots_of_unity")
def roots_of_unity(
    state: State,
    n: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Z_n noise: exp(2 pi i k / n), for a whole k that is uniform below `n`."""


@from_registry("vonmises")
def vonmises(
    state: State,
    mu: Parameter,
    kappa: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """An angle in [-pi, pi], with a density in proportion to exp(kappa cos(x - mu))."""


@from_registry("maxwell")
def maxwell(
    state: State,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The length of a vector of three normals with deviation `scale`."""


@from_registry("wald")
def wald(
    state: State,
    mean: Parameter,
    scale: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Wald, or inverse Gaussian, with variance mean^3 / scale."""


@from_registry("gamma")
def gamma(
    state: State,
    shape: Parameter,
    scale: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Gamma with mean shape * scale.

    A small shape's values may underflow to 0.
    """


@from_registry("beta")
def beta(
    state: State,
    a: Parameter,
    b: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Beta on [0, 1], with mean a / (a + b)."""


@from_registry("chisquare")
def chisquare(
    state: State,
    df: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Chi-square with `df` degrees of freedom."""


@from_registry("standard_t")
def standard_t(
    state: State,
    df: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Student's t with `df` degrees of freedom.

    A tiny `df` saturates at the largest finite values.
    """


@from_registry("loggamma")
def loggamma(
    state: State,
    shape: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The logarithm of a gamma with scale 1.

    It is finite at tiny shapes, where the gamma would underflow.
    """


@from_registry("generalized_normal")
def generalized_normal(
    state: State,
    p: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """A density in proportion to exp(-|x|^p)."""


@from_registry("noncentral_chisquare")
def noncentral_chisquare(
    state: State,
    df: Parameter,
    nonc: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Chi-square with `df` degrees of freedom and noncentrality `nonc`, whose mean is df + nonc."""


@from_registry("f")
def f(
    state: State,
    dfnum: Parameter,
    dfden: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Fisher's F: the ratio of two chi-squares, each over its degrees of freedom.

    A tiny `dfden` saturates at the largest finite value.
    """


@from_registry("noncentral_f")
def noncentral_f(
    state: State,
    dfnum: Parameter,
    dfden: Parameter,
    nonc: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """`f`, with a chi-square of noncentrality `nonc` above the line.

    A tiny `dfden` saturates at the largest finite value.
    """


@from_registry("poisson")
def poisson(
    state: State,
    lam: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Poisson with mean `lam`."""


@from_registry("binomial")
def binomial(
    state: State,
    n: Parameter,
    p: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The number of successes in `n` trials of probability `p`."""


@from_registry("geometric")
def geometric(
    state: State,
    p: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The number of trials of probability `p` up to the first success, which is counted."""


@from_registry("negative_binomial")
def negative_binomial(
    state: State,
    n: Parameter,
    p: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The number of failures before success `n`, in trials of probability `p`.

    `n` need not be whole.
    """


@from_registry("hypergeometric")
def hypergeometric(
    state: State,
    ngood: Parameter,
    nbad: Parameter,
    nsample: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The good items in a sample.

    It takes `nsample`, without replacement, from `ngood` good ones and `nbad` bad ones.
    """


@from_registry("logseries")
def logseries(
    state: State,
    p: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The logarithmic series: k from 1, with a chance in proportion to p^k / k."""


@from_registry("zipf")
def zipf(
    state: State,
    a: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """k from 1, with a chance in proportion to k^-a.

    As in NumPy, k stays below 2^63.
    """


@from_registry("tensorflow_uniform")
def tensorflow_uniform(
    state: State,
    minval: Parameter = 0.0,
    maxval: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """TensorFlow's uniform floats."""


@from_registry("tensorflow_normal")
def tensorflow_normal(
    state: State,
    mean: Parameter = 0.0,
    stddev: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """TensorFlow's normal."""


@from_registry("tensorflow_truncated_normal")
def tensorflow_truncated_normal(
    state: State,
    mean: Parameter = 0.0,
    stddev: Parameter = 1.0,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """TensorFlow's normal, within two stddev of the mean."""


@from_registry("tensorflow_uniform_int")
def tensorflow_uniform_int(
    state: State,
    minval: Parameter = 0,
    maxval: Parameter = 2,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """TensorFlow's integers in [minval, maxval)."""


@from_registry("tensorflow_uniform_full_int")
def tensorflow_uniform_full_int(
    state: State,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """TensorFlow's integers of the whole range."""


@from_registry("permutation")
def permutation(
    state: State,
    n: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """The numbers below `n` in a random order.

    A smaller size gives the first few, which is a sample without replacement.
    """


@from_registry("weighted_permutation")
def weighted_permutation(
    state: State,
    weights: Array,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Item numbers in a random order, each next one in proportion to `weights`.

    A smaller size gives the first few, which is a weighted sample without replacement.
    """


@from_registry("categorical")
def categorical(
    state: State,
    logits: Array | None = None,
    size: Size = None,
    *,
    weights: Array | None = None,
    temperature: Parameter = 1.0,
    **options: Unpack[Options],
) -> Array:
    """Category numbers, by softmax(logits / temperature) or in proportion to `weights`.

    The last dimension lists the categories, and the others broadcast to the result.
    Temperature 0 draws among the largest logits.
    """


@from_registry("sample")
def sample(
    state: State,
    logits: Array,
    size: Size = None,
    *,
    temperature: Parameter = 1.0,
    top_k: Parameter = 0,
    top_p: Parameter = 1.0,
    min_p: Parameter = 0.0,
    log_probs: Array | None = None,
    sort_keys: Array | None = None,
    num_samples: Parameter | None = None,
    replace: bool = True,
    first_token: Parameter = 0,
    **options: Unpack[Options],
) -> Array:
    """Tokens by softmax(logits / temperature), after top_k, top_p and min_p in that order.

    Each of those is a number, or has one for each row. Temperature 0 gives the first of
    the largest logits, and top_k 0 keeps all. `num_samples` adds a last dimension.
    `log_probs` and `sort_keys` are arrays to fill, of the result's shape.
    """


@from_registry("dirichlet")
def dirichlet(
    state: State,
    alpha: Array,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Rows that sum to 1, with concentrations `alpha`, of which one must be above 0.

    The shape is size + (k,).
    """


@from_registry("multinomial")
def multinomial(
    state: State,
    n: Parameter,
    pvals: Array,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """How often each category comes up in `n` trials, with chances `pvals`.

    The shape is size + (k,).
    """


@from_registry("multivariate_hypergeometric")
def multivariate_hypergeometric(
    state: State,
    colors: Array,
    nsample: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """How many of each category are among `nsample` items, taken without replacement.

    `colors` has the number of items in each. The shape is size + (k,).
    """


@from_registry("multivariate_normal")
def multivariate_normal(
    state: State,
    mean: Array,
    cov: Array,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Normal vectors with the given `mean` and covariance `cov`, which may be singular.

    The shape is size + (dim,).
    """


@from_registry("sphere")
def sphere(
    state: State,
    dim: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Uniform points on the unit sphere, with `dim` coordinates.

    The shape is size + (dim,).
    """


@from_registry("ball")
def ball(
    state: State,
    dim: Parameter,
    size: Size = None,
    **options: Unpack[Options],
) -> Array:
    """Uniform points in the unit ball, with `dim` coordinates.

    The shape is size + (dim,).
    """


@from_registry("dropout")
def dropout(
    state: State,
    x: Array,
    p: Parameter = 0.5,
    **options: Unpack[Options],
) -> Array:
    """0 where `bernoulli(state, p)` is true, and x / (1 - p) elsewhere.

    `out` may be `x`. It records no gradient; `philox.torch.dropout` does.
    """


@from_registry("stochastic_round")
def stochastic_round(
    state: State,
    x: Array,
    **options: Unpack[Options],
) -> Array:
    """The float32 array `x` as bfloat16 or float16, rounded so that the mean is `x`."""

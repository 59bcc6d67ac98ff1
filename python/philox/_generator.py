"""A numpy.random.Generator whose methods are our fills. NumPy's pages describe each."""

# mypy: disable-error-code="override"

import operator
import warnings
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import NDArray

from philox import _axes, _generated, _numpy_ops
from philox._bit_generator import BitGenerator
from philox._like_numpy import REFUSALS, draw, numpy_draws, with_shortcut
from philox._types import Size


class Generator(np.random.Generator):
    """NumPy's signatures, return types and exceptions, with the values of `philox`'s functions.

    `philox.default_rng(seed)` makes one.
    """

    __slots__ = ("_words",)

    def __init__(self, bit_generator: BitGenerator) -> None:
        if not isinstance(bit_generator, BitGenerator):
            raise ValueError(
                f"bit_generator must be a philox.BitGenerator, but is {bit_generator!r:.60}; "
                "philox.default_rng takes any seed"
            )
        super().__init__(bit_generator)
        self._words = bit_generator._words

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.bit_generator,)

    @property
    def state(self) -> NDArray[np.uint64]:
        """The three words themselves, which every function of `philox` takes and advances."""
        return self._words

    @state.setter
    def state(self, words: Any) -> None:
        if words is self._words:
            raise ValueError("state is this generator's own array; keep `rng.state.copy()`")
        cast(BitGenerator, self.bit_generator).restart(words)

    def _run(self, method: str, /, *arguments: Any, **keywords: Any) -> Any:
        try:
            return getattr(_numpy_ops, method)(self._words, *arguments, **keywords)
        except REFUSALS:
            pass
        return numpy_draws(self._words, method, *arguments, **keywords)

    @with_shortcut
    def integers(
        self,
        low: Any,
        high: Any = None,
        size: Size = None,
        dtype: Any = np.int64,
        endpoint: bool = False,
    ) -> Any:
        if (
            high is None
            and size is None
            and type(low) is int
            and dtype is np.int64
            and 0 < low < 2**63
        ):
            return self.integers(0, low + bool(endpoint))
        return _numpy_ops.integers(self._words, low, high, size, dtype, endpoint)

    def bytes(self, length: int) -> Any:
        return _generated.bits(self._words, int(length), dtype=np.uint8).tobytes()

    def choice(
        self,
        a: Any,
        size: Size = None,
        replace: bool = True,
        p: Any = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Any:
        items = np.asarray(a)
        try:
            count = items.shape[axis] if items.ndim else operator.index(items.item())
            places = _numpy_ops.pick(self._words, count, size, replace, p)
        except (*REFUSALS, IndexError):
            pass
        else:
            if items.ndim == 0:
                return places
            picked = items.take(places, axis)
            if size is None or items.ndim > 1 or places.ndim > 0:
                return picked
            # Of one item, `take` gives a scalar, and not an array of no dimensions.
            return items.take(places[None]).reshape(())
        return numpy_draws(self._words, "choice", a, size, replace, p, axis, shuffle)

    def permutation(self, x: Any, axis: int = 0) -> Any:
        if isinstance(x, int | np.integer):
            return _generated.permutation(self._words, max(int(x), 0))
        items = np.asarray(x)
        along = normalize_axis_index(axis, items.ndim)
        return items.take(_generated.permutation(self._words, items.shape[along]), along)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        count = len(x)
        if isinstance(x, np.ndarray):
            return _axes.shuffle(self._words, x, axis)
        if not isinstance(x, Sequence):
            # NumPy warns that its swaps may duplicate the views of such an object.
            warnings.warn(
                f"a {type(x).__name__} is not a Sequence; philox.shuffle takes the arrays of "
                "other frameworks",
                stacklevel=2,
            )
        if axis != 0:
            raise NotImplementedError("only an ndarray can be shuffled along another axis than 0")
        if hasattr(x, "__dlpack__"):
            return _axes.shuffle(self._words, x)
        items = [x[i] for i in range(count)]
        if count > 1:
            x[0] = items[0]  # If this fails, nothing has been drawn.
        _axes.shuffle(self._words, items)
        for place, item in enumerate(items if count > 1 else ()):
            x[place] = item

    def permuted(self, x: Any, *, axis: int | None = None, out: Any = None) -> Any:
        items = np.asarray(x)
        if out is None:
            return _axes.permuted(self._words, items, axis=axis, out=np.empty_like(items))
        if not isinstance(out, np.ndarray) or np.ma.isMaskedArray(out):
            raise TypeError(f"out must be a numpy array with no mask, but is {type(out).__name__}")
        if out.shape != items.shape:
            raise ValueError(f"out must have the same shape as x, but has {out.shape}")
        items = items.astype(out.dtype, casting="safe", copy=False)
        return _axes.permuted(self._words, items, axis=axis, out=out)

    def dirichlet(self, alpha: Any, size: Size = None) -> Any:
        return self._run("dirichlet", alpha, size)

    def multinomial(self, n: Any, pvals: Any, size: Size = None) -> Any:
        return self._run("multinomial", n, pvals, size)

    def multivariate_hypergeometric(
        self, colors: Any, nsample: int, size: Size = None, method: str = "marginals"
    ) -> Any:
        return self._run("multivariate_hypergeometric", colors, nsample, size, method)

    def multivariate_normal(
        self,
        mean: Any,
        cov: Any,
        size: Size = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
    ) -> Any:
        return self._run("multivariate_normal", mean, cov, size, check_valid, tol, method=method)

    @with_shortcut
    def beta(self, a: Any, b: Any, size: Size = None) -> Any:
        return draw(self._words, "beta", size, a, b)

    @with_shortcut
    def binomial(self, n: Any, p: Any, size: Size = None) -> Any:
        return draw(self._words, "binomial", size, n, p)

    @with_shortcut
    def chisquare(self, df: Any, size: Size = None) -> Any:
        return draw(self._words, "chisquare", size, df)

    @with_shortcut
    def exponential(self, scale: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "exponential", size, scale)

    @with_shortcut
    def f(self, dfnum: Any, dfden: Any, size: Size = None) -> Any:
        return draw(self._words, "f", size, dfnum, dfden)

    @with_shortcut
    def gamma(self, shape: Any, scale: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "gamma", size, shape, scale)

    @with_shortcut
    def geometric(self, p: Any, size: Size = None) -> Any:
        return draw(self._words, "geometric", size, p)

    @with_shortcut
    def gumbel(self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "gumbel", size, loc, scale)

    @with_shortcut
    def hypergeometric(self, ngood: Any, nbad: Any, nsample: Any, size: Size = None) -> Any:
        return draw(self._words, "hypergeometric", size, ngood, nbad, nsample)

    @with_shortcut
    def laplace(self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "laplace", size, loc, scale)

    @with_shortcut
    def logistic(self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "logistic", size, loc, scale)

    @with_shortcut
    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "lognormal", size, mean, sigma)

    @with_shortcut
    def logseries(self, p: Any, size: Size = None) -> Any:
        return draw(self._words, "logseries", size, p)

    @with_shortcut
    def negative_binomial(self, n: Any, p: Any, size: Size = None) -> Any:
        return draw(self._words, "negative_binomial", size, n, p)

    @with_shortcut
    def noncentral_chisquare(self, df: Any, nonc: Any, size: Size = None) -> Any:
        return draw(self._words, "noncentral_chisquare", size, df, nonc)

    @with_shortcut
    def noncentral_f(self, dfnum: Any, dfden: Any, nonc: Any, size: Size = None) -> Any:
        return draw(self._words, "noncentral_f", size, dfnum, dfden, nonc)

    @with_shortcut
    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "normal", size, loc, scale)

    @with_shortcut
    def pareto(self, a: Any, size: Size = None) -> Any:
        return draw(self._words, "pareto", size, a)

    @with_shortcut
    def poisson(self, lam: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "poisson", size, lam)

    @with_shortcut
    def power(self, a: Any, size: Size = None) -> Any:
        return draw(self._words, "power", size, a)

    @with_shortcut
    def random(self, size: Size = None, dtype: Any = np.float64, out: Any = None) -> Any:
        return draw(self._words, "random", size, dtype=dtype, out=out)

    @with_shortcut
    def rayleigh(self, scale: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "rayleigh", size, scale)

    @with_shortcut
    def standard_cauchy(self, size: Size = None) -> Any:
        return draw(self._words, "standard_cauchy", size)

    @with_shortcut
    def standard_exponential(
        self, size: Size = None, dtype: Any = np.float64, method: str = "zig", out: Any = None
    ) -> Any:
        return draw(self._words, "standard_exponential", size, dtype=dtype, out=out)

    @with_shortcut
    def standard_gamma(
        self, shape: Any, size: Size = None, dtype: Any = np.float64, out: Any = None
    ) -> Any:
        return draw(self._words, "standard_gamma", size, shape, dtype=dtype, out=out)

    @with_shortcut
    def standard_normal(self, size: Size = None, dtype: Any = np.float64, out: Any = None) -> Any:
        return draw(self._words, "standard_normal", size, dtype=dtype, out=out)

    @with_shortcut
    def standard_t(self, df: Any, size: Size = None) -> Any:
        return draw(self._words, "standard_t", size, df)

    @with_shortcut
    def triangular(self, left: Any, mode: Any, right: Any, size: Size = None) -> Any:
        return draw(self._words, "triangular", size, left, mode, right)

    @with_shortcut
    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Size = None) -> Any:
        return draw(self._words, "uniform", size, low, high)

    @with_shortcut
    def vonmises(self, mu: Any, kappa: Any, size: Size = None) -> Any:
        return draw(self._words, "vonmises", size, mu, kappa)

    @with_shortcut
    def wald(self, mean: Any, scale: Any, size: Size = None) -> Any:
        return draw(self._words, "wald", size, mean, scale)

    @with_shortcut
    def weibull(self, a: Any, size: Size = None) -> Any:
        return draw(self._words, "weibull", size, a)

    @with_shortcut
    def zipf(self, a: Any, size: Size = None) -> Any:
        return draw(self._words, "zipf", size, a)


def default_rng(seed: Any = None) -> Generator:
    """A Generator from any seed that numpy.random.default_rng takes.

    An integer below 2**64 gives the state `philox.seed(seed)`. One of our generators is used as
    it is. Any other of NumPy's is advanced, and seeds a new one.
    """
    if isinstance(seed, Generator):
        return seed
    if isinstance(seed, np.random.Generator | np.random.RandomState):
        seed = np.random.default_rng(seed).bit_generator
    if isinstance(seed, BitGenerator):
        return Generator(seed)
    if isinstance(seed, np.random.BitGenerator):
        seed = seed.random_raw(4)
    return Generator(BitGenerator(seed))

"""The error bounds in docs/distributions.md that are not those of one function."""

import numpy as np
import pytest

import philox


def ulps(values, exact):
    return np.abs(values - exact) / np.spacing(values)


@pytest.mark.parametrize(("mean", "sigma"), [(0, 1), (0, 12), (44.5, 0.1), (-80, 1), (3, 1e-3)])
def test_lognormal(mean, sigma):
    options = {"size": 200_000, "dtype": "float32"}
    mean, sigma = float(np.float32(mean)), float(np.float32(sigma))
    z = philox.normal(philox.seed(1), **options).astype(float)
    x = philox.lognormal(philox.seed(1), mean, sigma, **options)
    assert (ulps(x, np.exp(mean + sigma * z)) <= 2 + 3 * (abs(mean) + sigma * abs(z))).all()


@pytest.mark.parametrize("n", [3, 100, 50_000])
@pytest.mark.parametrize("alpha", [0.1, 2.5])
def test_dirichlet(n, alpha):
    rows = 200_000 // n
    x = philox.dirichlet(philox.seed(1), np.full(n, alpha, np.float32), rows, dtype="float32")
    # The scale keeps the same gammas from underflowing.
    gammas = philox.gamma(philox.seed(1), alpha, 2.0**60, (rows, n), dtype="float32").astype(float)
    exact = gammas / gammas.sum(axis=1, keepdims=True)
    x, exact, gammas = (array[(x > 1e-37) & (gammas > 1e-37)] for array in (x, exact, gammas))
    bound = n / 32 + 6 + (4 + 2 * abs(np.log(gammas / 2.0**60)) if alpha < 1 else 0)
    assert (ulps(x, exact) <= bound).all()


def uniforms(dtype, shift=0):
    """The number in (0, 1) that each element's word stands for, and the word's top bit."""
    bits = 8 * np.dtype(dtype).itemsize
    words = philox.bits(philox.seed(3), 100_000, dtype=f"uint{bits}")
    kept = min(bits, 52)
    u = ((words << shift >> bits - kept).astype(np.longdouble) + 0.5) / 2**kept
    return u, words >> bits - 1 == 1


def errors_of(name, dtype, exact, *parameters, of=None):
    x = getattr(philox, name)(philox.seed(3), *parameters, len(exact), dtype=dtype)
    return abs(x - exact) / np.spacing(abs(exact if of is None else of).astype(dtype))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("a", [0.25, 1, 3, 1000])
def test_powers(dtype, a):
    e = -np.log(uniforms(dtype)[0])
    x = np.expm1(e / a)
    assert (errors_of("pareto", dtype, x, a) <= 32 + 4 * np.log1p(x)).all()
    x = np.exp(-e / a)
    assert (errors_of("power", dtype, x, a) <= 8 + 4 * abs(np.log(x))).all()
    x = e ** (1 / np.longdouble(a))
    assert (errors_of("weibull", dtype, x, a) <= 2 + 4 * abs(np.log(x)) + 4 / a).all()


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("kappa", [0, 4, 1e15])
def test_vonmises(dtype, kappa):
    u, is_negative = uniforms(dtype, shift=1)
    least = 0.5 + 0.5 / (3 * np.longdouble(kappa) + 1)
    size = 2 * np.arctan(np.tan(u * np.arccos(np.longdouble(0))) / np.sqrt(2 * kappa / least + 1))
    errors = errors_of("vonmises", dtype, np.where(is_negative, -size, size), 0, kappa)
    # A value far from this one is from a later attempt.
    first = errors[errors < 100]
    assert len(first) > 0.65 * len(errors)
    assert first.max() <= 16


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_triangular(dtype):
    u, is_from_right = uniforms(dtype, shift=1)
    below, above = np.where(is_from_right, [1 - u / 2, u / 2], [u / 2, 1 - u / 2])
    rising = np.longdouble(3.5) / 11
    distance = 11 * np.sqrt(np.where(below < rising, below * rising, above * (1 - rising)))
    x = np.where(below < rising, distance - 3, 8 - distance)
    assert errors_of("triangular", dtype, x, -3, 0.5, 8, of=np.maximum(distance, abs(x))).max() <= 3

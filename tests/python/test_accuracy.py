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

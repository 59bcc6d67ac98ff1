"""NumPy's own tests of its Generator, from the installed NumPy, with ours in its place.

Many pin the values of MT19937, and then go on to check shapes, types and errors. They run too,
with each comparison of values cut down to shapes and kinds.
"""

import importlib

import numpy as np
import pytest

import philox

suite = importlib.import_module("numpy.random.tests.test_generator_mt19937")
suite.Generator, suite.MT19937 = philox.Generator, philox.BitGenerator
suite.random = philox.default_rng(0)
globals().update({name: each for name, each in vars(suite).items() if name.lower()[:4] == "test"})
endpoint = suite.endpoint

LEFT_OUT = {
    "TestIntegers.test_repeatability": "pins a hash of NumPy's values",
    "TestIntegers.test_repeatability_broadcasting": "pins a hash of NumPy's values",
    "TestIntegers.test_repeatability_32bit_boundary_broadcasting": "pins NumPy's values",
    "TestRandomDist.test_bytes": "pins NumPy's values",
    "TestRandomDist.test_choice_large_sample": "pins a hash of NumPy's values",
    "TestRandomDist.test_pareto": "pins NumPy's values",
    "TestRandomDist.test_vonmises_large_kappa": "pins the values of NumPy's older method",
    "test_jumped": "tests a method of MT19937",
    "test_legacy_pickle": "loads a pickle of NumPy's own class",
}
DISTRIBUTIONS = """
    beta binomial chisquare exponential f gamma geometric gumbel hypergeometric laplace logistic
    lognormal logseries multinomial negative_binomial noncentral_chisquare noncentral_f normal
    poisson power rayleigh standard_gamma standard_t triangular uniform vonmises wald weibull zipf
"""
PIN_VALUES = {
    "TestSeed": "scalar array seedsequence",
    "TestMultivariateHypergeometric": "repeatability1 repeatability2 repeatability3",
    "TestIntegers": "repeatability_32bit_boundary",
    "TestBroadcast": DISTRIBUTIONS + "noncentral_f_small_df pareto",
    "TestRandomDist": DISTRIBUTIONS
    + """
        choice_nonuniform_noreplace choice_nonuniform_replace choice_uniform_noreplace
        choice_uniform_replace dirichlet integers integers_closed integers_masked
        multivariate_normal permutation permutation_custom_axis permuted permuted_with_strides
        random random_float random_float_scalar shuffle shuffle_custom_axis standard_cauchy
        standard_exponential standard_gamma_float standard_gammma_float_out
        standard_gammma_scalar_float standard_normal
    """,
}


def assert_alike(ours, theirs, *_, **__):
    ours, theirs = np.asarray(ours), np.asarray(theirs)
    assert ours.shape == theirs.shape or ours.size == 1 or theirs.ndim == 0
    assert ours.dtype.kind == "f" or theirs.dtype.kind != "f"


@pytest.fixture(autouse=True)
def _without_numpys_values(request, monkeypatch):
    name = request.function.__qualname__
    if name in LEFT_OUT:
        pytest.skip(LEFT_OUT[name])
    group, _, test = name.partition(".test_")
    if test in PIN_VALUES.get(group, "").split():
        for check in ("allclose", "array_almost_equal", "array_equal", "equal"):
            monkeypatch.setattr(suite, f"assert_{check}", assert_alike)

    # NumPy's helper also reads members of MT19937's state.
    def create_rng(_):
        rng = philox.default_rng(1)
        return rng, rng.bit_generator, rng.bit_generator.state

    monkeypatch.setattr(suite.TestSetState, "_create_rng", create_rng)

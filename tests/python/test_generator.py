"""philox.default_rng, by itself and in the libraries that take a NumPy generator."""

import copy
import inspect
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import philox
from philox._like_numpy import fill_of
from support import REQUIRED

METHODS = [
    name for name, each in vars(np.random.Generator).items() if name[0] != "_" and callable(each)
]
FILLS = [
    name for name in METHODS if isinstance(getattr(philox.Generator, name), philox._core.Method)
]


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


@pytest.mark.parametrize("name", sorted(set(METHODS) - {"spawn"}))
def test_every_method_is_ours_and_has_numpys_signature(name):
    assert name in vars(philox.Generator)
    ours, theirs = philox.default_rng(0), np.random.default_rng(0)
    assert parameters(getattr(ours, name)) == parameters(getattr(theirs, name))


@pytest.mark.parametrize("name", FILLS)
def test_methods_are_the_fills_whichever_way_they_are_called(name):
    given = REQUIRED.get(fill_of(name), {})
    arrays = {key: np.array(value) for key, value in given.items()}
    rng, state, numpys = philox.default_rng(7), philox.seed(7), np.random.default_rng(7)
    for arguments in (given, arrays):
        for size in (None, 5, (), (2, 3), 0, np.int32(4)):
            ours = getattr(rng, name)(**arguments, size=size)
            theirs = getattr(numpys, name)(**arguments, size=size)
            assert type(ours) is type(theirs)
            assert np.asarray(ours).dtype == np.asarray(theirs).dtype
            expected = getattr(philox, name)(state, **given, size=size)
            np.testing.assert_array_equal(ours, expected, strict=True)
    assert rng.state.tolist() == state.tolist()


def test_ops_are_ours_too():
    rng, state = philox.default_rng(8), philox.seed(8)
    p, cov, x = [0.25, 0.5, 0.25], [[2, 1], [1, 2]], np.arange(60).reshape(2, 30)
    for name, arguments in {
        "dirichlet": (p, 4),
        "multinomial": (9, p, 4),
        "multivariate_hypergeometric": ([4, 5, 6], 7, 4),
        "multivariate_normal": ([0, 1], cov, 4),
        "choice": (3, 40, True, p),
        "permutation": (50,),
        "permuted": (x,),
    }.items():
        ours = getattr(rng, name)(*arguments)
        np.testing.assert_array_equal(ours, getattr(philox, name)(state, *arguments), strict=True)


def test_nan_changes_only_its_own_elements():
    loc = np.array([0, np.nan, 2, np.inf])
    x = philox.default_rng(1).normal(loc)
    assert np.isnan(x[1])
    assert x[3] == np.inf
    assert x[::2].tolist() == philox.default_rng(1).normal([0, 1, 2, 3])[::2].tolist()


@pytest.mark.parametrize(
    "call",
    [
        "normal(0, -1)",
        "normal(0, [1, -0.0])",
        "normal(size=2.0)",
        "normal(1j)",
        "normal([1, 2], size=3)",
        "normal(sizes=3)",
        "gamma()",
        "binomial(np.array([2.0]), 0.5)",
        "integers(5, 5)",
        "integers(0, 3, dtype=bool)",
        "integers(3, dtype=float)",
        "random(3, np.float16)",
        "choice(3, 4, False)",
        "choice(3, p=[1, 1, 1])",
        "choice(3, 3, False, [0.5, 0.5, 0])",
        "multinomial(3, [0.7, 0.7, 0])",
        "multivariate_normal([0, 0], [[1, 2], [2, 1]], check_valid='raise')",
        "multivariate_normal([0, 0], [[1e10, 0], [0, -1]], check_valid='raise')",
        "multivariate_normal([0, 0], [[1, 1 + 1e-9], [1 + 1e-9, 1]], None, 'raise', 1e-14)",
        "choice(3, (-1, -2))",
        "normal(size=(1,) * 65)",
        "normal('2')",
        "permuted([0.5], out=np.zeros(1, int))",
        "shuffle(memoryview(b'abc'))",
        "shuffle((1, 2, 3))",
        "permutation(2.5)",
    ],
)
def test_an_error_is_numpys_and_loses_nothing(call):
    with pytest.raises(Exception) as theirs:  # noqa: PT011
        eval(f"np.random.default_rng(3).{call}")
    rng = philox.default_rng(3)
    with pytest.raises(theirs.type):
        eval(f"rng.{call}")
    assert rng.state.tolist() == philox.seed(3).tolist()


def test_any_rank():
    shape = (1, 2) * 6
    x = philox.default_rng(2).normal(np.zeros(shape[1:]), size=shape)
    assert x.shape == shape
    assert x.ravel().tolist() == philox.normal(philox.seed(2), size=64).tolist()


def test_takes_every_seed_that_numpy_does():
    def seeds():
        sequence = np.random.SeedSequence(5, spawn_key=(1,))
        others = [np.random.PCG64(1), np.random.default_rng(2), np.random.RandomState(3)]
        return [0, np.uint8(1), 2**64, 2**200, [1, 2], np.arange(3), sequence, *others]

    firsts = [philox.default_rng(seed).random() for seed in seeds()]
    assert firsts == [philox.default_rng(seed).random() for seed in seeds()]
    assert len({*firsts, philox.default_rng().random(), philox.default_rng().random()}) == 12
    assert philox.default_rng(np.random.SeedSequence(0)).random() == firsts[0]
    rng = philox.default_rng(1)
    assert philox.default_rng(rng) is rng is np.random.default_rng(rng)
    assert philox.default_rng(rng.bit_generator).state is rng.state


def test_pickles_copies_and_spawns():
    rng = philox.default_rng(4)
    first = rng.spawn(2)
    rng.normal(size=3)
    for twin in (pickle.loads(pickle.dumps(rng)), copy.deepcopy(rng)):
        assert type(twin) is philox.Generator
        assert twin.state is not rng.state
        assert twin.state.tolist() == rng.state.tolist()
    children = [*first, *twin.spawn(2)]
    assert {type(child) for child in children} == {philox.Generator}
    assert len({each.random() for each in [rng, *children]}) == 5
    assert pickle.loads(pickle.dumps(rng.normal))() == rng.normal()


def test_the_state_is_24_bytes_and_all_there_is():
    rng, other = philox.default_rng(5), philox.default_rng()
    legacy = np.random.RandomState(rng.bit_generator)
    legacy.randint(10, size=3)
    assert rng.state.nbytes == 24
    other.state = rng.state.view(np.int64)
    assert philox.random(rng.state, advance=False) == other.random() == legacy.random()
    other.bit_generator.state = json.loads(json.dumps(rng.bit_generator.state))
    assert other.gamma(2) == philox.gamma(rng.state, 2)
    other.state = rng.state
    assert other.spawn(1)[0].random() == rng.spawn(1)[0].random()
    with pytest.raises(ValueError, match="copy"):
        rng.state = rng.state
    for bad in ([1, 2], np.ones(3), np.ones(3, np.int32), 7):
        with pytest.raises(ValueError, match="three 64-bit integers"):
            rng.state = bad


def test_threads_share_one_generator_without_repeats():
    rng = philox.default_rng(6)
    legacy = np.random.RandomState(rng.bit_generator)
    calls = [rng.random, legacy.random] * 40
    with ThreadPoolExecutor(4) as pool:
        values = np.concatenate(list(pool.map(lambda call: call(5000), calls)))
    assert len(np.unique(values)) == len(values)


def twice(work):
    """What `work(rng)` gives. It must draw from `rng`, and from nothing else."""
    first, second = philox.default_rng(9), philox.default_rng(9)
    result = np.asarray(work(first))
    np.testing.assert_array_equal(result, work(second))
    assert not np.array_equal(result, work(philox.default_rng(10)))
    return result


def test_scipy():
    from scipy import stats

    x = twice(lambda rng: stats.gamma.rvs(2.5, size=1000, random_state=rng))
    assert x.tolist() == philox.gamma(philox.seed(9), 2.5, size=1000).tolist()
    twice(lambda rng: stats.multivariate_t([0, 0], df=3).rvs(5, random_state=rng))
    twice(lambda rng: stats.qmc.Sobol(2, rng=rng).random(8))
    low, high = twice(lambda rng: stats.bootstrap((x,), np.mean, rng=rng).confidence_interval)
    assert low < x.mean() < high < low + 0.3


def test_pandas():
    import pandas as pd

    frame = pd.DataFrame({"x": range(50), "weight": [0, 1] * 25})
    rows = twice(lambda rng: frame.sample(10, weights="weight", random_state=rng).x)
    assert len(set(rows)) == 10
    assert (rows % 2 == 1).all()


def test_scikit_learn():
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.model_selection import train_test_split

    def work(rng):
        legacy = np.random.RandomState(rng.bit_generator)
        x = rng.normal(size=(60, 2))
        train, test = train_test_split(x, test_size=10, random_state=legacy)
        return RandomForestRegressor(5, random_state=legacy).fit(train, train[:, 0]).predict(test)

    assert twice(work).shape == (10,)


def test_numba():
    import numba

    @numba.njit
    def walk(rng):
        return rng.random(), rng.standard_normal(1000).sum(), rng.integers(0, 6)

    assert twice(walk)[0] == philox.random(philox.seed(9))

"""That arguments reach the right C++ distribution. Its values are tested in C++."""

import inspect
import pickle

import numpy as np
import pytest

import philox
from philox._registry import SCHEMAS
from support import DISTRIBUTIONS, REQUIRED, raw, sample


def test_known_answer():
    state = philox.seed(0)
    assert philox.bits(state, 4).tolist() == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]
    assert state.tolist() == [1, 0, 0]


def test_counter_carries():
    state = np.array([2**64 - 1, 0, 0], np.uint64)
    assert philox.bits(state, 8)[4:6].tolist() == [0x844515E1, 0xF08D6EAA]
    assert state.tolist() == [1, 1, 0]


def test_signatures_agree_with_the_registry():
    for name in {name for name, _ in DISTRIBUTIONS}:
        parameters = SCHEMAS[name].arguments
        assert name in philox.__all__
        function = getattr(philox, name)
        declared = set(inspect.signature(function).parameters)
        ordered = [p for p in inspect.signature(function).parameters if p in parameters]
        assert declared - {"state", "size", "options"} == set(parameters)
        assert ordered == parameters


def test_functions_have_docstrings_and_pickle():
    for name in philox.__all__:
        if inspect.isroutine(function := getattr(philox, name)):
            assert function.__doc__
            assert pickle.loads(pickle.dumps(function)) is function


NUMPY_CASES = {
    "beta": (2, 5),
    "binomial": (20, 0.3),
    "chisquare": (7,),
    "exponential": (3,),
    "gamma": (2.5, 3),
    "gumbel": (1, 2),
    "integers": (-5, 1000),
    "laplace": (1, 2),
    "lognormal": (0.5, 0.25),
    "normal": (1, 2),
    "poisson": (12,),
    "random": (),
    "rayleigh": (2,),
    "standard_cauchy": (),
    "standard_exponential": (),
    "standard_gamma": (2.5,),
    "standard_normal": (),
    "standard_t": (5,),
    "uniform": (2, 5),
}


@pytest.mark.parametrize(("name", "parameters"), NUMPY_CASES.items())
def test_same_call_has_the_same_law_as_in_numpy(name, parameters):
    n = 50_000
    ours = np.sort(getattr(philox, name)(philox.seed(1), *parameters, n))
    theirs = np.sort(getattr(np.random.default_rng(1), name)(*parameters, n))
    assert ours.dtype == theirs.dtype
    gap = np.searchsorted(ours, theirs, "right") - np.searchsorted(theirs, theirs, "right")
    assert np.abs(gap).max() / n < 2.7 * np.sqrt(2 / n)  # Kolmogorov-Smirnov, at 1e-6.


@pytest.mark.parametrize(("name", "dtype"), DISTRIBUTIONS)
def test_result_equals_out_and_windows_equal_the_whole(name, dtype):
    after = philox.seed(7)
    whole = sample(name, after, size=(7, 13), dtype=dtype)
    assert (whole.shape, whole.dtype.name) == ((7, 13), dtype)
    out = np.zeros_like(whole)
    for rows in (slice(0, 3), slice(3, 3), slice(3, 7)):
        state, part = philox.seed(7), out[rows]
        assert sample(name, state, out=part, global_shape=(7, 13), origin=(rows.start, 0)) is part
        assert raw(state) == raw(after)
    assert raw(out) == raw(whole)


@pytest.mark.parametrize("name", REQUIRED)
def test_arrays_of_parameters_equal_scalars(name):
    arrays = {key: np.full((2, 5), value) for key, value in REQUIRED[name].items()}
    expected = sample(name, philox.seed(3), size=(2, 5))
    assert raw(getattr(philox, name)(philox.seed(3), **arrays)) == raw(expected)


def test_parameters_broadcast_and_convert():
    x = philox.normal(philox.seed(0), [[1], [2]], np.zeros(3, np.float16), dtype="float32")
    assert x.tolist() == [[1, 1, 1], [2, 2, 2]]
    assert philox.normal(philox.seed(0), np.float32(2), np.array(0)) == 2
    assert philox.normal(philox.seed(0), 1 - 2j, 0, dtype=complex) == 1 - 2j
    assert philox.integers(philox.seed(0), [4, 9], [5, 10], dtype="uint64").tolist() == [4, 9]


def test_a_marker_spoils_only_its_element():
    assert np.isnan(philox.normal(philox.seed(0), 0, [1, -1, 1], on_invalid="mark")).tolist() == [
        False,
        True,
        False,
    ]


def test_no_size_gives_a_scalar():
    assert isinstance(philox.random(philox.seed(0)), float)
    assert philox.random(philox.seed(0), ()).shape == ()


def test_default_dtypes():
    names = ["bits", "bernoulli", "bernoulli_bits", "integers", "poisson", "normal"]
    found = [sample(name, philox.seed(0), size=1).dtype.name for name in names]
    assert found == ["uint32", "bool", "uint8", "int64", "int64", "float64"]


def test_signed_bits_are_the_same_bytes():
    assert raw(philox.bits(philox.seed(0), 3, dtype="int64")) == raw(philox.bits(philox.seed(0), 6))


@pytest.mark.parametrize(
    ("low", "high", "dtype"), [(0, 2**64, "uint64"), (-(2**63), 2**63, "int64"), (0, 256, "uint8")]
)
def test_integers_reach_the_end_of_their_type(low, high, dtype):
    x = philox.integers(philox.seed(0), low, high, 1000, dtype=dtype)
    assert raw(x) == raw(
        philox.integers(philox.seed(0), low, high - 1, 1000, dtype=dtype, endpoint=True)
    )
    assert int(x.max()) - int(x.min()) > 0.99 * (high - low)


def test_integers_with_one_bound():
    assert set(philox.integers(philox.seed(0), 3e0, size=100)) == {0, 1, 2}


def test_steps_and_indices_pick_from_the_whole():
    whole = philox.normal(philox.seed(5), size=(9, 4))
    options = {"global_shape": (9, 4), "advance": False}
    state = philox.seed(5)
    stepped = philox.normal(state, size=(4, 2), origin=(1, 0), step=(2, 3), **options)
    assert raw(stepped) == raw(whole[1::2, ::3])
    for indices in ([8, 0, 3], np.array([8, 0, 3], np.int32)):
        assert raw(philox.normal(state, indices=indices, **options)) == raw(whole[[8, 0, 3]])


def test_each_row_of_a_batch_is_a_fill_of_its_own():
    states = philox.split(philox.seed(1), 4)
    singles = states.copy()
    assert raw(philox.normal(states, size=(4, 5))) == raw(
        [philox.normal(s, size=5) for s in singles]
    )
    assert raw(states) == raw(singles)
    expected = [philox.random(philox.fold_in(s, 10 + i)) for i, s in enumerate(singles)]
    assert philox.random(states, positions=range(10, 14)).tolist() == expected
    assert raw(states) == raw(singles)


def test_threads_change_no_value():
    one, all_cores = (philox.normal(philox.seed(0), size=1 << 20, threads=n) for n in (1, 0))
    assert raw(one) == raw(all_cores)

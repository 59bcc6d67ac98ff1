import numpy as np
import pytest

import philox
from support import raw


def test_permutation():
    order = philox.permutation(philox.seed(0), 100)
    assert sorted(order) == list(range(100)) != order.tolist()
    assert raw(philox.permutation(philox.seed(0), 100, 5)) == raw(order[:5])
    rows = np.arange(200).reshape(100, 2)
    assert raw(philox.permutation(philox.seed(0), rows)) == raw(rows[order])
    assert len(set(philox.permutation(philox.seed(0), 10**15, 1000))) == 1000


def test_each_row_of_states_has_a_whole_permutation_and_a_choice():
    states = philox.split(philox.seed(0), 4)
    each = [philox.permutation(state.copy(), 8) for state in states]
    assert raw(philox.permutation(states, 8)) == raw(np.stack(each))
    assert philox.choice(states, 5).shape == (4,)


@pytest.mark.parametrize(
    "draw",
    [
        lambda state, n: philox.categorical(state, weights=[1, 0, 3], size=n),
        lambda state, n: philox.categorical(state, np.float32([0, -np.inf, np.log(3)]), n),
        lambda state, n: philox.categorical(state, [0, -np.inf, np.log(9)], n, temperature=2),
        lambda state, n: philox.choice(state, 3, n, p=[0.25, 0, 0.75]),
    ],
)
def test_categories_have_their_chances(draw):
    counts = np.bincount(draw(philox.seed(0), 10_000))
    assert counts[1] == 0
    assert counts[0] == pytest.approx(2500, abs=220)


def test_temperature_of_each_row():
    logits = np.tile([0.0, 1.0], (1000, 1))
    picks = philox.categorical(philox.seed(0), logits, temperature=[0, 1e9] * 500)
    assert picks[::2].all()
    assert picks[1::2].mean() == pytest.approx(0.5, abs=0.12)


def test_choice():
    assert set(philox.choice(philox.seed(0), ["a", "b"], 50)) == {"a", "b"}
    assert sorted(philox.choice(philox.seed(0), 5, 5, replace=False)) == [0, 1, 2, 3, 4]
    assert philox.choice(philox.seed(0), [7]) == 7


def test_dirichlet():
    x = philox.dirichlet(philox.seed(0), [1, 2, 7], 10_000)
    assert x.shape == (10_000, 3)
    assert np.allclose(x.sum(axis=1), 1)
    assert np.allclose(x.mean(axis=0), [0.1, 0.2, 0.7], atol=0.007)


def test_dropout_in_place_follows_bernoulli():
    x = np.arange(1, 101, dtype=np.float32)
    expected = np.where(philox.bernoulli(philox.seed(0), 0.75, 100), 0, 4 * x)
    assert raw(philox.dropout(philox.seed(0), x, 0.75)) == raw(expected)
    assert raw(philox.dropout(philox.seed(0), x, 0.75, out=x)) == raw(expected)


def test_stochastic_round_keeps_the_mean():
    x = philox.stochastic_round(
        philox.seed(0), np.full(10_000, 1024.25, np.float32), dtype="float16"
    )
    assert set(x) == {1024, 1025}
    assert x.mean(dtype=float) == pytest.approx(1024.25, abs=0.022)

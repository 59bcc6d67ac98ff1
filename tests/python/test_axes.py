"""Random orders and picks along any axis, on the array's own device."""

import numpy as np
import pytest
import torch

import philox
from support import raw

X = np.arange(3 * 25 * 4).reshape(3, 25, 4)


def calls(state, x, axis):
    shuffled, in_place = x + 0, x + 0
    philox.shuffle(state, shuffled, axis)
    assert philox.permuted(state, in_place, axis=axis, out=in_place) is in_place
    return [
        shuffled,
        in_place,
        philox.permuted(state, x),
        philox.permutation(state, x, axis=axis),
        philox.choice(state, x, (2, 5), axis=axis),
        philox.choice(state, x, 2, replace=False, axis=axis),
        philox.choice(state, x, axis=axis),
    ]


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_they_follow_from_the_plain_forms(axis):
    state, n = philox.seed(1), X.shape[axis]
    shuffled = X.take(philox.permutation(state, n), axis)
    lines = X.swapaxes(axis, -1)
    orders = philox.permutation(philox.split(state, X.size // n), n).reshape(lines.shape)
    expected = [
        shuffled,
        np.take_along_axis(lines, orders, -1).swapaxes(axis, -1),
        philox.permutation(state, X.size).reshape(X.shape),
        X.take(philox.permutation(state, n), axis),
        X.take(philox.integers(state, n, size=(2, 5)), axis),
        X.take(philox.permutation(state, n, 2), axis),
        X.take(philox.integers(state, n), axis),
    ]
    for got, wanted in zip(calls(philox.seed(1), X, axis), expected, strict=True):
        np.testing.assert_array_equal(got, wanted, strict=True)


@pytest.mark.parametrize("axis", [0, 1, -1])
@pytest.mark.parametrize("state_on_host", [True, False])
def test_a_tensor_stays_on_its_device(device, axis, state_on_host):
    state = philox.seed(1)
    if not state_on_host:
        state = torch.tensor(state.view(np.int64), device=device)
    results = calls(state, torch.tensor(X, device=device), axis)
    for got, wanted in zip(results, calls(philox.seed(1), X, axis), strict=True):
        assert (got.device.type, got.shape, raw(got)) == (device, wanted.shape, raw(wanted))


@pytest.mark.filterwarnings("ignore:the matrix subclass")
def test_lists_objects_and_matrices():
    matrix = philox.permuted(philox.seed(2), np.matrix(X[0]))
    assert matrix.tolist() == philox.permuted(philox.seed(2), X[0]).tolist()
    names = list("abcdefg")
    philox.shuffle(philox.seed(2), names)
    assert names == philox.permutation(philox.seed(2), list("abcdefg")).tolist()
    assert sorted(philox.permuted(philox.seed(2), np.array(names, object))) == list("abcdefg")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda s: philox.shuffle(s, X.copy(), 3), "axis 3 is out of bounds"),
        (lambda s: philox.shuffle(s, (1, 2)), "x must be an array that can be written"),
        (lambda s: philox.shuffle(s, np.broadcast_to(1, 3)), "x is read-only"),
        (lambda s: philox.shuffle(s, torch.ones(3, requires_grad=True)), "requires a gradient"),
        (lambda s: philox.permuted(s, X, out=X[0].copy()), "out must have the shape and dtype"),
        (lambda s: philox.permuted(s, X, out=X.astype("u1")), "out must have the shape and dtype"),
        (lambda s: philox.shuffle(np.stack([s] * 3), [1, 2, 3]), "must be one state"),
        (lambda s: philox.permuted(np.stack([s] * 3), np.arange(3)), "must be one state"),
        (lambda s: philox.shuffle(s, torch.arange(3).expand(2, 3)), "x is expanded"),
        (lambda s: philox.choice(s, X, axis=-4), "axis -4 is out of bounds"),
    ],
)
def test_an_error_loses_nothing(call, error):
    state = philox.seed(3)
    with pytest.raises((TypeError, ValueError), match=error):
        call(state)
    assert state.tolist() == philox.seed(3).tolist()

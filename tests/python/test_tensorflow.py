import numpy as np
import pytest

from philox.compat import tensorflow as tf
from support import ROOT


def records(name):
    for line in (ROOT / "tests/data" / name).read_text().splitlines():
        if not line.startswith("#"):
            yield [group.split() for group in line.split("|")]


def signed(digits, dtype):
    return np.array([int(d, 16) for d in digits], f"u{np.dtype(dtype).itemsize}").view(dtype)


def test_every_recorded_stateless_op():
    seeds = {
        tuple(state): signed(seed, head[1])
        for head, seed, state in records("tensorflow_seeds.txt")
        if head[0] == "key_counter"
    }
    ops = set()
    for (op, dtype, *settings), state, values, *_ in records("tensorflow_fills.txt"):
        if tuple(state) not in seeds:
            continue
        ops.add(op)
        bounds = {key: eval(value) for key, value in (s.split("=") for s in settings)}
        if op == "uniform_full_int":
            bounds = {"minval": None, "maxval": None}
        function = (
            tf.stateless_uniform if op.startswith("uniform") else getattr(tf, f"stateless_{op}")
        )
        ours = function([len(values)], seeds[tuple(state)], dtype=dtype, **bounds)
        if "normal" in op:
            np.testing.assert_allclose(ours, signed(values, dtype), rtol=0, atol=1e-6)
        else:
            np.testing.assert_array_equal(ours, signed(values, dtype), strict=True)
    assert ops == {"uniform", "uniform_int", "uniform_full_int", "normal", "truncated_normal"}


def test_defaults_and_out():
    expected = signed(["3e581470", "3f34bd12"], "float32").tolist()
    assert tf.stateless_uniform([2], [0, 0]).tolist() == expected
    out = np.empty(2, np.float32)
    assert tf.stateless_uniform([2], [0, 0], out=out) is out
    assert out.tolist() == expected
    assert tf.stateless_normal([2], [0, 0], mean=[3, 4], stddev=0).tolist() == [3, 4]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": 1}, "seed must be two integers"),
        ({"seed": [1, 2], "alg": "threefry"}, "alg must be"),
        ({"seed": [1, 2], "dtype": "int32"}, "minval and maxval"),
    ],
)
def test_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        tf.stateless_uniform([2], **arguments)

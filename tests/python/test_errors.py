"""A bad argument is named, and neither the state nor the output changes."""

import numpy as np
import pytest

import philox

BAD_VALUES = {
    "normal(s, scale=-1, out=x)": "scale must be .* but is -1",
    "normal(s, loc=float('nan'), out=x)": "loc must be finite",
    "normal(s, loc=10**400, out=x)": "loc is too large",
    "normal(s, size=-1)": "size must be at least 0",
    "normal(s, size=5, out=x)": "size is 5, but out",
    "normal(s, size=(1,) * 9)": "out may have 8 dimensions",
    "normal(s, [1, 2], [1, 2, 3])": "shapes do not broadcast.*loc",
    "normal(s, [1, 2], out=x)": "loc of shape",
    "normal(s, [[1], [1, 2]], out=x)": "loc is not an array",
    "normal(s, size=2, dtype='int32')": "dtype must be one of",
    "normal(s, out=x, origin=1)": "origin.* need global_shape",
    "normal(s, out=x, global_shape=5, origin=2)": "reaches outside global_shape",
    "normal(s, out=x, global_shape=5, origin=-1)": "origin must be from 0",
    "normal(s, out=x, global_shape=9, indices=[0, 1, 2, 9])": r"indices\[3\] is 9",
    "normal(s, out=x, global_shape=9, indices=np.arange(8)[::2])": "indices must be contiguous",
    "normal(s, out=x, global_shape=9, indices=range(4), step=2)": "indices cannot be combined",
    "normal(s[None], out=x, global_shape=4)": "global_shape needs one state",
    "normal(s, out=x, positions=[1])": "positions needs states",
    "normal(s[None], out=x, positions=[1], advance=True)": "does not advance",
    "normal(s, out=x, threads=-1)": "threads must be at least 0",
    "normal(s[:2], out=x)": r"state must have shape \(3,\)",
    "normal([0, 0, 1], out=x)": "state is read-only",
    "normal(s, out=[0.0, 0.0])": "out is read-only",
    "normal(s, out=np.lib.stride_tricks.as_strided(x, (4,), (0,)))": "out .*overlap",
    "normal(s, out=np.lib.stride_tricks.as_strided(x, (2,), (12,)))": "out has a stride of 12",
    "normal(np.lib.stride_tricks.as_strided(s, (3,), (0,)), out=x)": "state .*overlap",
    "bits(s, out=s)": "out .*state",
    "bits(s[::-1], out=s)": "out .*state",
    "integers(s, 3, 3)": "low must be below high",
    "integers(s, 0, 2**64)": "high must be from",
    "integers(s, 0, 257, dtype='uint8')": "output type must hold",
    "integers(s, [-1], 5, dtype='uint64')": "low has values that uint64 cannot hold",
    "permutation(s, 3, 4)": "cannot take 4",
    "permutation(s, -3)": "x must be at least 0",
    "dirichlet(s, 1.0)": "alpha must be an array",
    "choice(s, 3, p=[0.5, 0.5])": "p must have shape",
    "choice(s, ['a', 'b'], 3, p=[0, 0])": "p must be finite, at least 0 and not all 0",
    "choice(s, 2, p=[1.5, -0.5])": "p must be finite",
    "choice(s, 2, p=[1, float('nan')])": "p must be finite",
    "choice(s, [])": "a must have at least one item",
    "normal(s, size=2**63)": "size .* is more than any memory",
    "uniform(s, 0, 1e39, dtype='float32')": "high is 1e.39, which is too large",
    "choice(s, 2, replace=False, p=[0.5, 0.5])": "p needs replace",
    "dropout(s, x, 1.5, out=x)": "p must be from 0 to 1",
    "seed(-1)": "seed must be from 0",
    "seed(2**64)": "seed must be from 0",
    "skip(s, -1)": "blocks must be at least 0",
    "skip(s, 2**128)": "blocks must be below",
    "skip(s[None], 1)": "state must be one state",
    "split(s, -1)": "count must be at least 0",
    "fold_in(s, -1)": "data must be from 0",
}

BAD_TYPES = {
    "normal(s, '1')": "loc must be a number or an array",
    "fold_in(s, 1e17)": "data must be an integer",
    "choice(s, 2, replace='False')": "replace must be True or False",
    "save(None, {'s': s})": "path must be",
    "from_text(b'a')": "text must be a str",
    "normal()": "needs the argument 'state'",
    "gamma(s, out=x)": "needs the argument 'shape'",
    "normal(s, 0, loc=0, out=x)": "two values for 'loc'",
    "normal(s, 0, 1, 4, x)": "at most 4 positional",
    "normal(s, out=x, sigma=2)": "unexpected keyword argument 'sigma'",
    "normal(None, out=x)": "state must be an array",
    "normal(None)": "state must be an array",
    "normal(s.view(float), out=x)": "state must hold int64 or uint64",
    "normal(s.view(s.dtype.newbyteorder()), out=x)": "state must hold numbers of a supported type",
    "normal(s, out=np.zeros(2, 'datetime64[s]'))": "out must hold numbers of a supported type",
    "normal(s, out='x')": "out must be an array",
    "normal(s, 'a', out=x)": "loc must be a number or an array",
    "normal(s, None, out=x)": "loc must be a number or an array",
    "normal(s, 1j, out=x)": "loc must be a real number",
    "normal(s, np.ones(4, complex), out=x)": "loc has dtype complex128",
    "normal(s, size=2.5)": "size must be an integer",
    "normal(s, dtype='text')": "dtype must be a numeric type",
    "normal(s, dtype='float32', out=x)": "dtype is float32, but out",
    "normal(s, out=x, advance='no')": "advance must be True or False",
    "integers(s, 0.5, 3)": "low must be an integer",
    "categorical(s)": "either logits or weights",
    "categorical(s, weights=x, temperature=2)": "temperature applies to logits",
    "stochastic_round(s, x, dtype='float16')": "x must have dtype float32",
    "seed(None)": "seed must be an integer",
    "seed(1.0)": "seed must be an integer",
    "fold_in(s, None)": "data must be an integer",
}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [(call, ValueError, message) for call, message in BAD_VALUES.items()]
    + [(call, TypeError, message) for call, message in BAD_TYPES.items()],
)
def test_refused(call, error, message):
    s, x = philox.seed(9), np.ones(4)
    with pytest.raises(error, match=message):
        eval(f"philox.{call}", {"philox": philox, "np": np, "s": s, "x": x})
    assert s.tolist() == [0, 0, 9]
    assert x.tolist() == [1, 1, 1, 1]

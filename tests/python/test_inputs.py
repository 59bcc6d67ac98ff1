"""Inputs as people have them: tables, records, strided views and degenerate parameters."""

import sys
import types

import numpy as np
import pandas as pd
import pytest
import torch

import philox
import philox.torch
from support import raw


def seed():
    return philox.seed(5)


def test_pandas_objects_are_taken_by_position():
    table = pd.DataFrame({"x": np.arange(30), "y": np.arange(30) * 10}, index=np.arange(30)[::-1])
    order = philox.permutation(seed(), 30)
    assert (philox.permutation(seed(), table) == table.to_numpy()[order]).all()
    assert (philox.choice(seed(), table.y, 9) == philox.choice(seed(), 30, 9) * 10).all()
    table["shuffled"] = philox.permutation(seed(), table.y)
    assert (table.shuffled.to_numpy() == order * 10).all()


def as_field(values):
    records = np.zeros(len(values), [("flag", "u1"), ("value", values.dtype)])
    records["value"] = values
    return records["value"]


def as_big_endian(values):
    return values.astype(values.dtype.newbyteorder(">"))


@pytest.mark.parametrize("form", [pd.Series, as_field, as_big_endian])
def test_any_array_serves_as_an_input(form):
    calls = [
        lambda x: philox.poisson(seed(), x),
        lambda x: philox.normal(seed(), x, dtype="float32"),
        lambda x: philox.dirichlet(seed(), x),
        lambda x: philox.choice(seed(), 9, 20, p=x),
        lambda x: philox.dropout(seed(), x),
    ]
    values, rows = np.arange(1.0, 10), np.array([7, 2, 5])
    for call in calls:
        assert raw(call(form(values))) == raw(call(values))
    listed = philox.normal(seed(), global_shape=9, indices=form(rows))
    assert raw(listed) == raw(philox.normal(seed(), size=9)[rows])


def test_degenerate_parameters_are_sampled():
    shares = philox.dirichlet(seed(), [5, 9, 0, 8])
    assert shares[2] == 0
    assert shares.sum() == pytest.approx(1)
    assert philox.gamma(seed(), [0, 2])[0] == 0
    assert philox.uniform(seed(), [0, 1], [1, 1])[1] == 1
    assert philox.beta(seed(), [3e9], [1e10])[0] == pytest.approx(3 / 13, abs=1e-4)


def test_markers_are_given_on_request():
    counts = philox.poisson(seed(), [0, -1], on_invalid="mark")
    assert counts.tolist() == [0, -(2**63)]
    rounded = philox.stochastic_round(
        seed(), np.float32([1e30]), dtype="float16", on_invalid="mark"
    )
    assert rounded[0] == 65504


def test_strided_positions_and_an_expanded_state(device):
    state = philox.torch.seed(5, device)
    positions = torch.arange(8, device=device)[::2]
    x = philox.normal(state.expand(4, 3), positions=positions)
    assert x.tolist() == [philox.normal(philox.fold_in(state, i)).item() for i in (0, 2, 4, 6)]
    with pytest.raises(ValueError, match="states overlap"):
        philox.normal(state.expand(4, 3))


def test_an_empty_shard_may_lie_past_the_end():
    state, whole = seed(), seed()
    philox.normal(state, size=(0, 4), global_shape=(5, 4), origin=(6, 0))
    philox.normal(whole, size=(5, 4))
    assert raw(state) == raw(whole)


def test_an_old_cupy_is_named(monkeypatch):
    class OldArray:
        __module__ = "cupy"
        data = types.SimpleNamespace(device_id=0)

        def __dlpack__(self, stream):  # From before DLPack 1.0.
            return np.zeros(4).__dlpack__()

    cupy = types.ModuleType("cupy")
    cupy.__version__ = "13.3.0"
    cupy.cuda = types.SimpleNamespace(get_current_stream=lambda _: types.SimpleNamespace(ptr=0))
    monkeypatch.setitem(sys.modules, "cupy", cupy)
    with pytest.raises(ValueError, match=r"out is from CuPy 13\.3\.0.* 13\.4"):
        philox.normal(seed(), out=OldArray())

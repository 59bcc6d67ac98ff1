"""Direct calls on the tensors of NumPy, PyTorch, JAX and any other DLPack producer."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import torch

import philox
import philox.torch
from support import DISTRIBUTIONS, raw, sample


class Foreign:
    """Offers DLPack and nothing else."""

    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


class BeforeVersionOne(Foreign):
    def __init__(self, array):
        super().__init__(array)
        self.__dlpack__ = lambda stream=None: array.__dlpack__(stream=stream)


@pytest.mark.parametrize(("name", "dtype"), DISTRIBUTIONS)
def test_torch_gives_the_bytes_of_numpy(name, dtype, device):
    for size in (1, 5, 1023):
        host, state = philox.seed(1), philox.torch.seed(1, device)
        x = sample(name, state, size=size, dtype=getattr(torch, dtype))
        assert (x.device.type, x.dtype) == (device, getattr(torch, dtype))
        assert raw(x) == raw(sample(name, host, size=size, dtype=dtype))
        assert raw(state) == raw(host)


def every_op(state, move):
    """Each op that is not a distribution. `move` takes a NumPy array to the state's framework."""
    rows = move(philox.uniform(philox.seed(0), 1, 2, (4, 50), dtype="float32"))
    ids = move(np.array([3, 0, 2, 1]))
    children = philox.split(state, 4)
    philox.skip(state, 1 << 70)
    results = [
        philox.fold_in(state, 3),
        philox.fold_in(state, "name"),
        philox.reserve(state, 2),
        philox.permutation(state, rows),
        philox.dirichlet(state, rows, dtype="float32"),
        philox.categorical(children, rows, temperature=rows[:, 0]),
        philox.categorical(children, weights=rows, positions=ids),
        philox.dropout(state, rows, 0.25),
        philox.stochastic_round(state, rows, dtype="float16"),
        philox.poisson(state, rows),
        philox.bits(state, indices=ids, global_shape=(9, 3)),
    ]
    return [raw(array) for array in (*results, children, state)]


def test_ops_give_the_bytes_of_numpy(device):
    found = every_op(philox.torch.seed(1, device), lambda x: torch.from_numpy(x).to(device))
    assert found == every_op(philox.seed(1), np.asarray)


def test_default_float_is_the_frameworks():
    assert philox.normal(philox.torch.seed(0), size=1).dtype == torch.float32
    torch.set_default_dtype(torch.float64)
    try:
        assert philox.normal(philox.torch.seed(0), size=1).dtype == torch.float64
    finally:
        torch.set_default_dtype(torch.float32)


@pytest.mark.parametrize("wrap", [np.asarray, Foreign])
@pytest.mark.parametrize("view", [np.transpose, np.flip, lambda x: x[1::2, 3:]])
def test_any_strides_and_nothing_between_them(view, wrap):
    whole, expected, state = np.zeros((10, 20)), np.zeros((10, 20)), philox.seed(0)
    view(expected)[...] = philox.normal(philox.seed(0), size=view(whole).shape)
    philox.normal(wrap(state), out=wrap(view(whole)))
    assert raw(whole) == raw(expected)
    assert state[0] == (view(whole).size + 1) // 2


def test_strided_torch_tensors_and_state(device):
    whole = torch.zeros(10, 20, dtype=torch.bfloat16, device=device)
    states = philox.torch.as_state(np.tile(philox.seed(1), (3, 1)), device).T.contiguous()
    expected, host = torch.zeros_like(whole), philox.torch.seed(1)
    expected.T[3::2] = philox.normal(host, size=(9, 10), dtype="bfloat16")
    philox.normal(states[:, 1], out=whole.T[3::2])
    assert raw(whole) == raw(expected)
    assert states.T.tolist() == [[0, 0, 1], host.tolist(), [0, 0, 1]]


def test_host_state_fills_any_device(device):
    state, host = philox.seed(1), philox.seed(1)
    x = philox.normal(state, out=torch.empty(9, device=device))
    assert raw(x) == raw(philox.normal(host, size=9, dtype="float32"))
    assert raw(state) == raw(host)


def test_saving_a_tensor_state(device, tmp_path):
    state = philox.torch.seed(2**64 - 1, device)
    philox.normal(state, size=5)
    philox.save(tmp_path / "run", {"a": state})
    assert raw(philox.bits(philox.load(tmp_path / "run")["a"], 5)) == raw(philox.bits(state, 5))


def frozen(array):
    array = array.copy()
    array.flags.writeable = False
    return array


READ_ONLY = {
    "numpy": frozen,
    "dlpack": lambda array: Foreign(frozen(array)),
    "dlpack with no flags": lambda array: BeforeVersionOne(array.copy()),
    "jax": lambda array: jax.device_put(array, jax.devices("cpu")[0]),
}


@pytest.mark.parametrize("kind", READ_ONLY)
def test_read_only_array_is_read_but_never_written(kind):
    x, state = READ_ONLY[kind](np.ones(4, np.float32)), philox.seed(0)
    with pytest.raises(ValueError, match="out is read-only"):
        philox.normal(state, out=x)
    assert state.tolist() == [0, 0, 0]
    assert philox.normal(state, x, 0, dtype="float32").tolist() == [1, 1, 1, 1]


def test_read_only_state_serves_only_without_advance():
    state = frozen(philox.seed(1))
    for advance in (philox.random, philox.split, lambda s: philox.skip(s, 1)):
        with pytest.raises(ValueError, match="state is read-only"):
            advance(state)
    assert philox.random(state, advance=False) == philox.random(philox.seed(1))


@pytest.mark.parametrize("kind", [Foreign, lambda x: jax.device_put(x, jax.devices("cpu")[0])])
def test_a_parameter_of_any_kind_is_widened(kind):
    rates = np.float32([1, 30, 900])
    assert raw(philox.poisson(philox.seed(0), kind(rates))) == raw(
        philox.poisson(philox.seed(0), rates)
    )


def test_jax_takes_results_through_dlpack():
    x = philox.normal(philox.torch.seed(0), size=8, dtype=jnp.bfloat16)
    assert jnp.from_dlpack(x).tolist() == x.tolist()
    with pytest.raises(ValueError, match=r"state is read-only.* from_dlpack"):
        philox.normal(jnp.zeros(3, jnp.uint32), size=8)


def test_autograd_notices_an_overwritten_tensor(device):
    weight, noise = torch.ones(4, device=device, requires_grad=True), torch.ones(4, device=device)
    loss = (weight * noise).sum()
    with pytest.raises(ValueError, match="scale"):
        philox.normal(philox.seed(0), scale=-1, out=noise)
    loss.backward(retain_graph=True)
    philox.normal(philox.seed(0), out=noise)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_gradients_are_never_lost_silently():
    weight = torch.nn.Parameter(torch.zeros(4))
    with pytest.raises(ValueError, match="out requires grad"):
        philox.normal(philox.seed(0), out=weight)
    with pytest.raises(ValueError, match="loc requires grad"):
        philox.normal(philox.torch.seed(0), weight)
    with torch.no_grad():
        assert philox.normal(philox.seed(0), out=weight).all()
    with torch.inference_mode():
        assert philox.normal(philox.torch.seed(0), size=4).all()


@pytest.mark.parametrize(
    "make",
    [
        lambda: torch.zeros(4, device="meta"),
        lambda: torch.zeros(4).to_sparse(),
        lambda: torch.zeros(4, dtype=torch.complex64).conj(),
        lambda: torch.zeros(4, dtype=torch.complex64).conj().imag,
        lambda: torch.zeros(4, dtype=torch.float8_e5m2),
        lambda: torch.zeros(1).expand(4),
        lambda: torch._subclasses.FakeTensorMode().from_tensor(torch.zeros(4)),
    ],
)
def test_tensors_that_are_not_plain_memory_are_refused(make):
    with pytest.raises((TypeError, ValueError), match=r"^out "):
        philox.normal(philox.seed(0), out=make())

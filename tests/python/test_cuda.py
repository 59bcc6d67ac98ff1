"""CuPy, streams and graphs. Tests that take `device` cover the rest of CUDA."""

import ctypes
import gc
import importlib
import os
import weakref
from concurrent.futures import ThreadPoolExecutor

import jax.numpy as jnp
import numpy as np
import pytest
import torch

import philox
import philox.torch
from support import DISTRIBUTIONS, ROOT, raw, run_python, sample
from test_frameworks import Foreign, every_op

pytestmark = pytest.mark.gpu


@pytest.fixture
def cupy():
    required = "PHILOX_REQUIRE_GPU" in os.environ
    return importlib.import_module("cupy") if required else pytest.importorskip("cupy")


def normals(count, size=1000):
    """What `count` calls give on the host, and the state after them."""
    state = philox.seed(1)
    return [raw(philox.normal(state, size=size, dtype="float32")) for _ in range(count)], raw(state)


def keep_busy():
    """Holds up torch's current stream for a good part of a second."""
    torch.cuda._sleep(500_000_000)


@pytest.mark.parametrize(("name", "dtype"), DISTRIBUTIONS)
def test_cupy_gives_the_bytes_of_numpy(name, dtype, cupy):
    host, state = philox.seed(1), cupy.asarray(philox.seed(1))
    x = sample(name, state, size=1023, dtype=dtype)
    assert isinstance(x, cupy.ndarray)
    assert raw(x) == raw(sample(name, host, size=1023, dtype=dtype))
    assert raw(state) == raw(host)


def test_cupy_ops_and_strides(cupy):
    state, host = cupy.asarray(philox.seed(1)), philox.seed(1)
    assert every_op(state, cupy.asarray) == every_op(host, np.asarray)
    x, expected = cupy.zeros((6, 8)), np.zeros((6, 8))
    philox.normal(state, out=x[::-1, ::2].T)
    philox.normal(host, out=expected[::-1, ::2].T)
    assert raw(x) == raw(expected)
    assert philox.to_text(state) == philox.to_text(host)


def test_other_producers():
    x = torch.zeros(1000, device="cuda")
    philox.normal(philox.seed(1), out=Foreign(x))
    assert raw(x) == normals(1)[0][0]
    immutable = jnp.from_dlpack(torch.ones(4, device="cuda"))
    with pytest.raises(ValueError, match="out is read-only"):
        philox.normal(philox.seed(1), out=immutable)
    assert philox.normal(philox.torch.seed(1, "cuda"), immutable, 0).tolist() == [1, 1, 1, 1]


@pytest.mark.parametrize("dtype", ["bfloat16", "int32", "float32"])
def test_jax_inputs_live_until_the_kernel_has_run(dtype):
    state, x = philox.torch.seed(1, "cuda"), torch.empty(4096, device="cuda")
    ones = jnp.from_dlpack(torch.ones(4096, device="cuda"))
    for turn in range(3):  # The first compiles, which waits.
        loc = (ones * 7).astype(dtype).block_until_ready()
        keep_busy()
        philox.normal(state, loc, 0, out=x)
        del loc
        others = [(ones * 5).block_until_ready() for _ in range(20)]
        assert x.unique().tolist() == [7], turn
        del others


def test_foreign_inputs_are_released_after_the_kernel():
    class Tracked(torch.Tensor):
        pass

    loc = torch.ones(4, device="cuda").as_subclass(Tracked)
    alive = weakref.ref(loc)
    philox.normal(philox.torch.seed(1, "cuda"), Foreign(loc))
    del loc
    philox.check()
    gc.collect()
    assert alive() is None


def test_a_new_thread_is_left_with_no_context():
    """Putting its device back would make a context on device 0."""
    state, x = philox.torch.seed(1, "cuda"), torch.empty(4, device="cuda")

    def context_after_a_fill():
        philox.normal(state, out=x)
        context = ctypes.c_void_p()
        assert ctypes.CDLL("libcuda.so.1").cuCtxGetCurrent(ctypes.byref(context)) == 0
        return context.value

    with ThreadPoolExecutor() as pool:
        assert pool.submit(context_after_a_fill).result() is None


def test_a_bad_entry_raises_late_and_once():
    state, rates = philox.torch.seed(1, "cuda"), torch.tensor([4, -1.0], device="cuda")
    assert philox.poisson(state, rates)[1] == -(2**63)
    with pytest.raises(ValueError, match=r"poisson: an earlier call.* lam"):
        philox.normal(state)
    assert state.tolist() == [1, 0, 1]
    philox.poisson(state, rates, on_invalid="mark")
    philox.check()
    philox.choice(state, rates, p=rates)
    with pytest.raises(ValueError, match="an earlier call"):
        philox.check()
    assert rates.sum() == 3


def test_a_bad_entry_in_the_last_call_is_reported_at_exit():
    program = """if True:
        import sys, torch, philox, philox.torch
        sys.stderr = sys.stdout
        philox.poisson(philox.torch.seed(1, "cuda"), -torch.ones(2, device="cuda")).tolist()"""
    assert "an earlier call" in run_python("-c", program)


@pytest.mark.parametrize("framework", ["torch", "cupy"])
def test_work_joins_the_current_stream_and_waits_for_nothing(framework, cupy):
    state, seeded = philox.torch.seed(0, "cuda"), philox.torch.seed(1, "cuda")
    x, side = torch.empty(1000, device="cuda"), torch.cuda.Stream()
    wrap = cupy.from_dlpack if framework == "cupy" else lambda tensor: tensor
    their_state, their_x = wrap(state), wrap(x)
    philox.normal(their_state, out=their_x)  # Loading a kernel may wait.
    torch.cuda.synchronize()
    with torch.cuda.stream(side):
        keep_busy()
        state.copy_(seeded)
    with (
        cupy.cuda.ExternalStream(side.cuda_stream)
        if framework == "cupy"
        else torch.cuda.stream(side)
    ):
        philox.normal(their_state, out=their_x)
    assert not side.query()
    side.synchronize()
    assert ([raw(x)], raw(state)) == normals(1)


def test_torch_graph_replays_advance_and_read_the_state_anew():
    state, graph = philox.torch.seed(0, "cuda"), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        x = philox.normal(state, size=1000)
    state.copy_(philox.torch.seed(1))
    replays = [(graph.replay(), raw(x))[1] for _ in range(3)]
    assert (replays, raw(state)) == normals(3)


def test_cupy_graph_replays_advance(cupy):
    state, x = cupy.asarray(philox.seed(1)), cupy.empty(1000, "float32")
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        philox.normal(state, out=x)
        graph = stream.end_capture()
        replays = [(graph.launch(), raw(x))[1] for _ in range(3)]
        assert (replays, raw(state)) == normals(3)


@pytest.mark.parametrize("advance", [True, False])
def test_host_state_is_refused_during_capture(advance):
    state = philox.seed(1)
    with torch.cuda.graph(torch.cuda.CUDAGraph()):
        x = torch.zeros(4, device="cuda")
        with pytest.raises(ValueError, match=r"state .* on the host"):
            philox.normal(state, out=x, advance=advance)
    assert state.tolist() == [0, 0, 1]


def test_frameworks_mix_only_on_one_stream(cupy):
    state, x = philox.torch.seed(1, "cuda"), cupy.empty(1000, "float32")
    with torch.cuda.stream(torch.cuda.Stream()), pytest.raises(ValueError, match="streams differ"):
        philox.normal(state, out=x)
    assert ([raw(philox.normal(state, out=x))], raw(state)) == normals(1)


def test_arrays_on_the_wrong_device_are_named():
    state = philox.torch.seed(1, "cuda")
    with pytest.raises(ValueError, match="state is on cuda:0, but out is on cpu"):
        philox.normal(state, out=np.empty(4))
    with pytest.raises(ValueError, match="loc is on cpu, but state is on cuda:0"):
        philox.normal(state, [1.0, 2.0])
    with pytest.raises(ValueError, match="state is on cpu, but out is on cuda:0"):
        philox.normal(philox.split(philox.seed(1)), out=torch.empty(2, device="cuda"))
    assert state.tolist() == [0, 0, 1]


def test_cupy_kernel_uses_the_headers(cupy):
    source = """
    #include <philox/philox.h>
    extern "C" __global__ void Noise(const unsigned long long* state, float* x) {
      x[threadIdx.x] = philox::ValueAt(philox::Normal<float>{}, philox::Load(state), threadIdx.x);
    }"""
    # Only an installed package has its own copy of the headers.
    options = ("-std=c++17", f"-I{philox.get_include()}", f"-I{ROOT}")
    state, x = cupy.asarray(philox.seed(1)), cupy.empty(1000, "float32")
    cupy.RawKernel(source, "Noise", options)((1,), (1000,), (philox.reserve(state, 250), x))
    assert ([raw(x)], raw(state)) == normals(1)


def test_dropout_draws_new_masks_in_a_graph():
    x, graph = torch.ones(8, 100, device="cuda"), torch.cuda.CUDAGraph()
    layer = philox.torch.Dropout()
    philox.torch.name_dropouts(layer)
    step = torch.tensor(0, device="cuda")
    batch = philox.torch.Batch(philox.torch.seed(1, "cuda"), step, torch.arange(8, device="cuda"))
    with torch.cuda.graph(graph):
        default, resumable = layer(x), layer(x, batch, call=0)
    masks = set()
    for i in range(3):
        step.fill_(i)
        graph.replay()
        masks.add(raw(default))
        on_host = philox.torch.Batch(philox.torch.seed(1), i, 0)
        assert raw(resumable) == raw(layer(x.cpu(), on_host, call=0))
    assert len(masks) == 3


def test_compiled_graphs_advance_the_state():
    state = philox.torch.seed(1, "cuda")
    torch._dynamo.mark_static_address(state)

    @torch.compile(fullgraph=True, mode="reduce-overhead")
    def step(x):
        return philox.torch.draw("normal", state, x.shape), philox.torch.dropout(x)

    results = [list(map(raw, step(torch.ones(1000, device="cuda")))) for _ in range(5)]
    assert ([noise for noise, _ in results], raw(state)) == normals(5)
    assert len({mask for _, mask in results}) == 5
    assert torch._dynamo.utils.counters["inductor"]["cudagraph_skips"] == 0

"""Under tracers, vmap, the meta device and CUDA graphs, a draw is right or it is refused."""

import pytest
import torch
from torch.fx.experimental.proxy_tensor import make_fx
from torch.utils.flop_counter import FlopCounterMode

import philox
import philox.torch as pt
from support import raw, run_python

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

TRACERS = {
    "make_fx": lambda f, *inputs: make_fx(f)(*inputs),
    "pre_dispatch": lambda f, *inputs: make_fx(f, pre_dispatch=True)(*inputs),
    "jit": lambda f, *inputs: torch.jit.trace(f, inputs, check_trace=False),
}

DIRECT = {
    "fill": lambda s: philox.normal(s, size=4),
    "host state": lambda s: philox.normal(philox.seed(1), out=torch.empty(4)),
    "map": lambda s: philox.dropout(s, torch.ones(4)),
    "fold_in": lambda s: philox.fold_in(s, 1),
    "split": philox.split,
    "reserve": lambda s: philox.reserve(s, 1),
    "skip": lambda s: philox.skip(s, 1) or s,
    "init": lambda s: pt.init.normal_(torch.empty(4), philox.seed(1), "w"),
}


@pytest.mark.parametrize("tracer", TRACERS)
@pytest.mark.parametrize("call", DIRECT)
def test_a_traced_direct_call_is_refused(call, tracer):
    state = pt.seed(1)
    with pytest.raises(ValueError, match="cannot see a direct call"):
        TRACERS[tracer](lambda s: DIRECT[call](s), state)
    assert torch.equal(state, pt.seed(1))


@pytest.mark.parametrize("tracer", TRACERS)
def test_traced_ops_read_their_state_anew(tracer):
    def model(state, x):
        return pt.dropout_at(x, 0.5, pt.fold_in(state, "a"))

    x = torch.ones(4, 16)
    traced = TRACERS[tracer](model, pt.seed(0), x)
    assert torch.equal(traced(pt.seed(1), x), model(pt.seed(1), x))


def test_a_mode_that_only_watches_allows_direct_calls():
    with FlopCounterMode(display=False):
        x = philox.normal(pt.seed(1), size=4)
    assert torch.equal(x, philox.normal(pt.seed(1), size=4))


def named_layer():
    layer = pt.Dropout()
    pt.name_dropouts(layer)
    return layer


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("state", lambda meta, x: pt.dropout_at(x, 0.5, meta)),
        ("state", lambda meta, x: named_layer()(x, pt.Batch(meta, 0, 0), call=0)),
        ("state", lambda meta, x: pt.draw("normal", meta, (3,), loc=x)),
        ("loc", lambda meta, x: pt.draw("normal", pt.seed(1), (3,), loc=meta.float())),
        ("rows", lambda meta, x: pt.dropout_at(x, 0.5, pt.seed(1), meta)),
        ("data", lambda meta, x: pt.fold_in(pt.seed(1), meta[0])),
        ("step", lambda meta, x: named_layer()(x, pt.Batch(pt.seed(1), meta[0], 0), call=0)),
    ],
)
def test_a_meta_tensor_among_real_ones_is_refused(name, call):
    with torch.device("meta"):
        meta = pt.seed(1)
    with pytest.raises(ValueError, match=f"{name} is on the meta device"):
        call(meta, torch.ones(3))


def test_a_meta_input_gives_a_meta_result():
    x = torch.ones(3, 4, device="meta")
    assert named_layer()(x).is_meta
    assert named_layer()(x, pt.Batch(pt.seed(1), 0, 0), call=0).is_meta
    assert pt.draw("normal", pt.seed(1, "meta"), (3, 4), loc=x).is_meta


ROW_DRAWS = {
    "draw": lambda s, x: x * pt.draw("normal", s, (64,)),
    "draw_at": lambda s, x: x * pt.draw("normal", s, (64,), advance=False),
    "split": lambda s, x: x[:3] * pt.split(s)[0],
    "direct": lambda s, x: x * philox.normal(s, size=64),
    "dropout_at": lambda s, x: pt.dropout_at(x, 0.5, s),
    "resumable": lambda s, x: named_layer()(x, pt.Batch(s, 0, 0), call=0),
}


@pytest.mark.parametrize("way", ROW_DRAWS)
def test_vmap_shares_a_draw_only_if_asked_to(way, device):
    state, x = pt.seed(1, device), torch.ones(3, 64, device=device)

    def draw(x):
        return ROW_DRAWS[way](state, x)

    for mapped in (
        torch.vmap(draw),
        torch.vmap(draw, randomness="different"),
        torch.vmap(lambda x: torch.vmap(draw, randomness="same")(x[None]), randomness="different"),
    ):
        with pytest.raises(ValueError, match="every row would get the same numbers"):
            mapped(x)
    expected = ROW_DRAWS[way](pt.seed(1, device), x[0])
    assert raw(torch.vmap(draw, randomness="same")(x)) == 3 * raw(expected)


def test_compiled_vmap_is_refused_too():
    state = pt.seed(1)
    mapped = torch.vmap(lambda x: pt.dropout_at(x, 0.5, state), randomness="different")
    with pytest.raises((ValueError, RuntimeError), match="every row would get the same numbers"):
        torch.compile(mapped, backend="aot_eager", fullgraph=True)(torch.ones(3, 64))


@pytest.mark.parametrize("way", ["draw", "direct"])
def test_chunks_of_a_vmap_cannot_advance_a_state(way):
    state = pt.seed(1)
    mapped = torch.vmap(lambda x: ROW_DRAWS[way](state, x), randomness="same", chunk_size=2)
    with pytest.raises(ValueError, match="chunk_size"):
        mapped(torch.ones(4, 64))


@pytest.mark.filterwarnings("ignore:There is a performance drop")
def test_vmap_over_masks_of_their_own():
    x, states = torch.ones(3, 64), pt.split(pt.seed(1), 3)
    for randomness, count in [("same", 1), ("different", 3)]:
        assert len(set(map(raw, torch.vmap(pt.dropout, randomness=randomness)(x)))) == count
    with pytest.raises(RuntimeError, match="randomness"):
        torch.vmap(pt.dropout)(x)
    rows = torch.vmap(lambda x, state: pt.dropout_at(x, 0.5, state))(x, states)
    assert torch.equal(rows[2], pt.dropout_at(x[2], 0.5, states[2]))


@pytest.mark.filterwarnings("ignore:There is a performance drop")
def test_vmap_over_a_backward_pass_gives_the_jacobian():
    x = torch.ones(8, requires_grad=True)
    y = pt.dropout(x)
    rows = torch.vmap(lambda v: torch.autograd.grad(y, x, v, retain_graph=True)[0])(torch.eye(8))
    assert torch.equal(rows, y.diag())


@pytest.mark.gpu
@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("step", [3, torch.tensor(3)])
def test_a_step_on_the_host_is_refused_during_capture(step, compiled):
    layer, x, state = named_layer(), torch.ones(4, 64, device="cuda"), pt.seed(1, "cuda")

    def model():
        return layer(x, pt.Batch(state, step, 0), call=0)

    model = torch.compile(model, fullgraph=True) if compiled else model
    model()
    with torch.cuda.graph(torch.cuda.CUDAGraph()):
        x.mul_(1)
        with pytest.raises(ValueError, match=r"step is .* CUDA graph"):
            model()


@pytest.mark.gpu
@pytest.mark.parametrize("budget", [0, 1])
def test_reduce_overhead_draws_new_masks_with_right_gradients(budget):
    torch.compiler.reset()
    layer, state, masks = named_layer(), pt.seed(1, "cuda"), set()
    step, rows = torch.tensor(0, device="cuda"), torch.arange(4, device="cuda")

    @torch.compile(fullgraph=True, mode="reduce-overhead")
    def model(x):
        return layer(x), layer(x, pt.Batch(state, step, rows), call=0)

    with torch._functorch.config.patch(activation_memory_budget=budget):
        for i in range(5):
            step.fill_(i)
            x = torch.ones(4, 5, 64, device="cuda", requires_grad=True)
            default, resumable = model(x)
            expected = (default + resumable).detach()
            masks.add(raw(default))
            assert raw(resumable) == raw(layer(x.cpu(), pt.Batch(pt.seed(1), i, 0), call=0))
            (default + resumable).sum().backward()
            assert torch.equal(x.grad, expected)
    assert len(masks) == 5


@pytest.mark.gpu
def test_reduce_overhead_refuses_an_integer_step():
    program = """if True:
        import torch, philox.torch as pt
        layer, x, state = pt.Dropout(), torch.ones(4, 64, device="cuda"), pt.seed(1, "cuda")
        pt.name_dropouts(layer)
        model = torch.compile(lambda x, b: layer(x, b, call=0), mode="reduce-overhead")
        try:
            for _ in range(3):
                model(x, pt.Batch(state, 3, 0))
        except ValueError as error:
            print(error)
    """
    assert "step is an integer" in run_python("-c", program)

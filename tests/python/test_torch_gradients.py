"""A gradient through a draw is right, or it is refused."""

import numpy as np
import pytest
import torch
from torch.autograd import forward_ad
from torch.utils.checkpoint import checkpoint

import philox
import philox.torch as pt
from support import raw, run_python

# The parameters with a gradient, and those without.
DIFFERENTIABLE = {
    "normal": (["loc", "scale"], {}),
    "gumbel": (["loc", "scale"], {}),
    "laplace": (["loc", "scale"], {}),
    "cauchy": (["loc", "scale"], {}),
    "uniform": (["low", "high"], {}),
    "lognormal": (["mean", "sigma"], {}),
    "exponential": (["scale"], {}),
    "gamma": (["scale"], {"shape": 2.5}),
    "dropout": (["x"], {"p": 0.25}),
}


def leaves(name, dtype, device="cpu"):
    shape = (3, 4) if name == "dropout" else (4,)
    return {
        key: torch.full(shape, 0.5 + i, dtype=dtype, device=device, requires_grad=True)
        for i, key in enumerate(DIFFERENTIABLE[name][0])
    }


@pytest.mark.parametrize("name", DIFFERENTIABLE)
def test_gradients_of_two_orders_match_finite_differences(name, device):
    keys, fixed = DIFFERENTIABLE[name]

    def draw(*values):
        parameters = dict(zip(keys, values, strict=True)) | fixed
        return pt.draw(name, pt.seed(1, device), (3, 4), dtype=torch.float64, **parameters)

    inputs = tuple(leaves(name, torch.float64, device).values())
    assert draw(*inputs).requires_grad
    assert torch.autograd.gradcheck(draw, inputs)
    assert torch.autograd.gradgradcheck(draw, inputs)


@pytest.mark.parametrize("name", DIFFERENTIABLE)
def test_a_gradient_changes_neither_values_nor_state(name):
    narrow = [torch.bfloat16] if name in ("normal", "uniform", "dropout") else []
    for dtype in [torch.float32, *narrow]:
        parameters, state, direct = leaves(name, dtype), pt.seed(1), pt.seed(1)
        options = {"dtype": dtype, "global_shape": (9, 4), "origin": (2, 0)}
        options |= parameters | DIFFERENTIABLE[name][1]
        y = pt.draw(name, state, (3, 4), **options)
        with torch.no_grad():
            expected = getattr(philox, name)(direct, out=torch.empty_like(y), **options)
        assert (raw(y), raw(state)) == (raw(expected), raw(direct))
        y.mul_(2).sum().backward()
        assert all(leaf.grad.any() for leaf in parameters.values())


def test_gradient_at_a_scale_of_zero_and_of_a_complex_normal():
    scale = torch.zeros(4, requires_grad=True)
    pt.draw("normal", pt.seed(1), (4,), loc=1e6, scale=scale).sum().backward()
    assert torch.equal(scale.grad, philox.normal(pt.seed(1), size=4))
    loc = torch.ones(4, dtype=torch.complex128, requires_grad=True)
    assert torch.autograd.gradcheck(
        lambda a, b: pt.draw("normal", pt.seed(1), (4,), dtype=loc.dtype, loc=a, scale=b),
        (loc, torch.ones(4, dtype=torch.float64, requires_grad=True)),
    )


@pytest.mark.parametrize(
    ("name", "key", "others"),
    [
        ("gamma", "shape", {}),
        ("standard_gamma", "shape", {}),
        ("beta", "a", {"b": 2.0}),
        ("chisquare", "df", {}),
        ("standard_t", "df", {}),
        ("dirichlet", "alpha", {}),
        ("truncated_normal", "loc", {"low": -1.0, "high": 1.0}),
        ("stochastic_round", "x", {}),
        ("dropout", "p", {"x": torch.ones(1)}),
    ],
)
def test_a_parameter_with_no_gradient_is_refused(name, key, others):
    state, parameters = pt.seed(1), {key: torch.full((1,), 0.5, requires_grad=True), **others}
    with pytest.raises(ValueError, match=f"{key} requires grad"):
        pt.draw(name, state, (1,), **parameters)
    assert torch.equal(state, pt.seed(1))
    with torch.no_grad():
        pt.draw(name, state, (1,), **parameters)


def test_integers_have_no_gradient_to_lose():
    weights = torch.full((4,), 0.5, requires_grad=True)
    for name, key in [("bernoulli", "p"), ("poisson", "lam"), ("categorical", "logits")]:
        assert not pt.draw(name, pt.seed(1), (4,), **{key: weights}).requires_grad


def test_direct_dropout_refuses_a_p_that_requires_grad():
    with pytest.raises(ValueError, match="p requires grad"):
        philox.dropout(pt.seed(1), torch.ones(4), torch.tensor(0.5, requires_grad=True))


def test_no_tangent_is_dropped():
    x = torch.ones(4, requires_grad=True)
    y = pt.dropout(x)
    with forward_ad.dual_level():
        dual = forward_ad.make_dual(torch.ones(4), torch.ones(4))
        for call in (
            lambda: pt.draw("normal", pt.seed(1), (4,), loc=dual),
            lambda: philox.normal(pt.seed(1), dual),
            lambda: torch.autograd.grad(y, x, dual),
        ):
            with pytest.raises((NotImplementedError, ValueError), match="forward-mode"):
                call()
        assert raw(pt.draw("normal", pt.seed(1), (4,))) == raw(philox.normal(pt.seed(1), size=4))


def test_nested_func_grad_sees_an_outer_parameter():
    state = pt.seed(1)

    def inner(x, mu):
        return (x * pt.draw("normal", state, (4,), advance=False, loc=2 * mu)).sum()

    found = torch.func.grad(lambda mu: torch.func.grad(inner)(torch.ones(4), mu).sum())
    assert found(torch.ones(4)).tolist() == [2, 2, 2, 2]


def test_compiled_draw_has_gradients(device):
    state, direct = pt.seed(1, device), pt.seed(1, device)
    compiled = torch.compile(lambda s: pt.draw("normal", state, (8,), scale=s), fullgraph=True)
    for _ in range(2):
        scale = torch.ones(8, device=device, requires_grad=True)
        y = compiled(scale)
        y.sum().backward()
        assert raw(scale.grad) == raw(y) == raw(philox.normal(direct, size=8))


def noise_from(state):
    """Every way to advance `state` and get eight numbers that depend on it."""
    host = state.cpu().numpy()
    return {
        "direct": lambda: philox.normal(state, size=8),
        "op": lambda: pt.draw("normal", state, (8,)),
        "no_grad": torch.no_grad()(lambda: philox.normal(state, size=8)),
        "map": lambda: philox.dropout(state, torch.ones(8, device=state.device)),
        "split": lambda: philox.normal(philox.split(state)[0], size=8, advance=False),
        "reserve": lambda: philox.normal(philox.reserve(state, 2), size=8, advance=False),
        "skip": lambda: philox.skip(state, 2) or philox.normal(state, size=8, advance=False),
        "host state": lambda: philox.normal(host, out=torch.empty(8, device=state.device)),
        "numpy": lambda: torch.from_numpy(philox.normal(host, out=np.empty(8))).to(state.device),
    }


@pytest.mark.parametrize("reentrant", [False, True])
@pytest.mark.parametrize("way", list(noise_from(pt.seed(1))))
def test_advancing_in_a_checkpoint_is_refused(way, reentrant, device):
    noise = noise_from(pt.seed(1, device))[way]
    x = torch.ones(8, device=device, requires_grad=True)
    y = checkpoint(lambda x: x * noise(), x, use_reentrant=reentrant)
    with pytest.raises(ValueError, match="state cannot advance during the backward pass"):
        y.sum().backward(retain_graph=True)


def test_torch_may_be_imported_after_the_first_draw():
    program = """if True:
        import sys, philox
        state = philox.seed(1)
        philox.normal(state)
        assert "torch" not in sys.modules
        import torch.utils.checkpoint as c, torch
        x = torch.ones(1, requires_grad=True)
        y = c.checkpoint(lambda x: x * float(philox.normal(state)), x, use_reentrant=True)
        try:
            y.backward()
        except ValueError as error:
            print(error)
    """
    assert "state cannot advance" in run_python("-c", program)


@pytest.mark.parametrize("reentrant", [False, True])
@pytest.mark.parametrize("draw", [philox.normal, lambda s, **kw: pt.draw("normal", s, **kw)])
def test_a_state_that_changes_before_its_recomputation_is_refused(draw, reentrant, device):
    state, x = pt.seed(1, device), torch.ones(8, device=device, requires_grad=True)

    def layer(x):
        philox.skip(state, 2)
        return checkpoint(
            lambda x: x * draw(state, size=(8,), advance=False), x, use_reentrant=reentrant
        )

    for _ in range(2):
        x.grad, y = None, layer(x)
        y.sum().backward()
        assert torch.equal(x.grad, y)
    with pytest.raises(ValueError, match="state has changed since the forward pass"):
        layer(layer(x)).sum().backward()
    y = layer(x)
    state.add_(1)
    with pytest.raises(ValueError, match="state has changed since the forward pass"):
        y.sum().backward()


def test_a_step_that_changes_before_its_recomputation_is_refused():
    layer, batch = pt.Dropout(), pt.Batch(pt.seed(1), torch.tensor(0), 0)
    pt.name_dropouts(layer)
    x = torch.ones(4, 8, requires_grad=True)
    y = checkpoint(lambda x: layer(x, batch, call=0), x, use_reentrant=False)
    batch.step.add_(1)
    with pytest.raises(ValueError, match="step has changed since the forward pass"):
        y.sum().backward()


def test_a_compiled_graph_may_count_its_step_up_after_a_checkpoint(device):
    layer, batch = pt.Dropout(), pt.Batch(pt.seed(1, device), torch.tensor(0, device=device), 0)
    pt.name_dropouts(layer)

    @torch.compile(fullgraph=True)
    def model(x):
        y = checkpoint(lambda x: layer(x, batch, call=0), x, use_reentrant=False)
        batch.step.add_(1)
        return y

    x = torch.ones(4, 64, device=device, requires_grad=True)
    y = model(x)
    y.sum().backward()
    assert torch.equal(x.grad, y)


@pytest.mark.filterwarnings("ignore:Using backward")
@pytest.mark.parametrize("around", ["plain", "create_graph", "checkpoint", "reentrant"])
@pytest.mark.parametrize("way", ["direct", "op", "numpy"])
def test_a_gradient_hook_may_draw(way, around, device):
    noise, expected = (noise_from(pt.seed(1, device))[way] for _ in range(2))
    x = torch.ones(8, device=device, requires_grad=True)

    def layer(x):
        y = x.clone()
        if y.requires_grad:
            y.register_hook(lambda gradient: (gradient * noise()).float())
        return y * torch.ones_like(y)

    if around in ("plain", "create_graph"):
        y = layer(x)
    else:
        y = checkpoint(layer, x, use_reentrant=around == "reentrant")
    y.sum().backward(create_graph=around == "create_graph")
    assert torch.equal(x.grad, expected().float())


def test_a_hook_that_recomputes_is_refused():
    state, x = pt.seed(1), torch.ones(8, requires_grad=True)
    x.register_hook(torch.enable_grad()(lambda gradient: philox.normal(state, size=8)))
    with pytest.raises(ValueError, match="state cannot advance"):
        x.sum().backward()


@pytest.mark.parametrize("way", ["direct", "op"])
def test_a_backward_function_says_that_it_draws_on_purpose(way, device):
    noise, expected = (noise_from(pt.seed(1, device))[way] for _ in range(2))

    class Noisy(torch.autograd.Function):
        forward = staticmethod(lambda ctx, x: x.clone())

        @staticmethod
        def backward(ctx, gradient):
            with pt.draws_in_backward():
                return gradient * noise()

    x = torch.ones(8, device=device, requires_grad=True)
    Noisy.apply(x).sum().backward()
    assert torch.equal(x.grad, expected())
    y = checkpoint(lambda x: x * noise(), x, use_reentrant=False)
    with pt.draws_in_backward(), pytest.raises(ValueError, match="draws_in_backward"):
        y.sum().backward()


def test_stateless_calls_work_in_a_checkpoint():
    def layer(x):
        noise = philox.compat.tensorflow.stateless_normal([8], seed=[1, 2])
        return x * torch.from_numpy(noise)

    x = torch.ones(8, requires_grad=True)
    y = checkpoint(layer, x, use_reentrant=False)
    y.sum().backward()
    assert torch.equal(x.grad, y)


@pytest.fixture
def memory_budget(request):
    torch.compiler.reset()
    with torch._functorch.config.patch(activation_memory_budget=request.param):
        yield request.param


@pytest.mark.parametrize("memory_budget", [0, 0.3, 1], indirect=True)
def test_compiled_dropout_under_a_memory_budget(memory_budget, device):
    layer, ones = pt.Dropout(), torch.ones(4, 64, device=device)

    def model(x):
        return checkpoint(layer, layer(layer(ones) * x), use_reentrant=False)

    compiled, masks = torch.compile(model, fullgraph=True), set()
    for _ in range(2):
        x = ones.clone().requires_grad_()
        y = compiled(x)
        y.sum().backward()
        assert torch.equal(x.grad, y)
        assert 0.05 < y.count_nonzero() / y.numel() < 0.2
        masks.add(raw(y))
    assert len(masks) == 2


@pytest.mark.parametrize("memory_budget", [0, 1], indirect=True)
@pytest.mark.parametrize("advance", [False, True])
@pytest.mark.parametrize("way", ["parameter", "factor"])
def test_a_compiled_draw_is_right_or_refused(way, advance, memory_budget, device):
    state, x = pt.seed(1, device), torch.ones(8, device=device, requires_grad=True)

    def model(x):
        if way == "parameter":
            y = pt.draw("normal", state, (8,), advance=advance, scale=x)
        else:
            y = x * pt.draw("normal", state, (8,), advance=advance)
        pt.split(state)
        return y

    y = torch.compile(model, fullgraph=True)(x)
    try:
        y.sum().backward()
    except ValueError as error:
        refusal = str(error)
    else:
        refusal = ""
    assert (memory_budget == 0 and "checkpointing" in refusal) or torch.equal(x.grad, y)

"""philox.torch in one process."""

import copy
import re
import textwrap
from pathlib import Path

import pytest
import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

import philox
import philox.torch as pt
from support import ROOT, raw


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(64))
        self.drop = pt.Dropout(0.5)

    def forward(self, x, batch=None):
        # Squares, so that the backward pass needs the forward pass's values.
        return self.drop(self.drop(x * self.weight, batch, call=0).square(), batch, call=1).square()


def named_block(device):
    block = Block().to(device)
    pt.name_dropouts(block)
    return block


def batch_on(device, step=3):
    return pt.Batch(pt.seed(1, device), step, 0)


def output_and_gradient(block, forward, batch):
    torch.manual_seed(0)
    x = torch.ones(8, 64, device=block.weight.device, requires_grad=True)
    y = forward(x, batch)
    y.sum().backward()
    # Only if both passes had the same masks, since y is a multiple of x**4.
    assert torch.equal(x.grad, 4 * y)
    assert 0.15 < y.count_nonzero() / y.numel() < 0.35
    return raw(y), raw(x.grad)


@pytest.mark.parametrize("reentrant", [False, True])
@pytest.mark.parametrize("resumable", [False, True])
def test_recomputation_finds_the_same_mask(resumable, reentrant, device):
    block, batch = named_block(device), batch_on(device) if resumable else None

    def checkpointed(x, batch):
        return checkpoint(lambda x: block(x, batch), x, use_reentrant=reentrant)

    assert output_and_gradient(block, checkpointed, batch) == output_and_gradient(
        block, block, batch
    )


@pytest.mark.parametrize("resumable", [False, True])
def test_compiled_with_checkpointing(resumable, device):
    block, batch = named_block(device), batch_on(device) if resumable else None

    @torch.compile(fullgraph=True)
    def compiled(x, batch):
        return checkpoint(block, x, batch, use_reentrant=False)

    found = output_and_gradient(block, compiled, batch)
    if resumable:
        assert found == output_and_gradient(block, block, batch)
    else:
        x = torch.ones(8, 64, device=device, requires_grad=True)
        assert raw(compiled(x, None)) != raw(compiled(x, None))


def test_compiled_calls_each_get_a_mask_and_steps_do_not_recompile():
    layer, x = pt.Dropout(), torch.ones(4, 64)
    pt.name_dropouts(layer)

    @torch.compile(fullgraph=True, backend="aot_eager")
    def compiled(batch):
        return layer(x), layer(x), layer(x, batch, call=0)

    masks = set()
    for step in range(2 * torch._dynamo.config.recompile_limit):
        batch = pt.Batch(pt.seed(1), step, 4 * step)
        first, second, resumable = map(raw, compiled(batch))
        assert resumable == raw(layer(x, batch, call=0))
        masks |= {first, second}
        assert len(masks) == 2 * (step + 1)


def test_copies_of_a_layer_have_masks_of_their_own():
    x, layer = torch.ones(4, 64), pt.Dropout()
    pt.name_dropouts(layer)
    layers = nn.ModuleList(copy.deepcopy(layer) for _ in range(3)).to_empty(device="cpu")
    assert not layers.state_dict()
    assert len({raw(layer(x)) for layer in layers}) == 3
    with pytest.raises(ValueError, match="name_dropouts"):
        layers[0](x, batch_on("cpu"), call=0)
    pt.name_dropouts(layers)
    assert len({raw(layer(x, batch_on("cpu"), call=0)) for layer in layers}) == 3


def test_resumable_mask_is_the_documented_function(device):
    model = nn.ModuleDict({"drop": pt.Dropout(0.25)})
    pt.name_dropouts(model, prefix="stage")
    state = philox.fold_in(philox.fold_in(philox.fold_in(philox.seed(1), "stage.drop"), 3), 2)
    expected = ~torch.from_numpy(
        philox.bernoulli(state, 0.25, (12, 5, 7), global_shape=(12, 2**24, 2**24))
    )
    for step in (3, torch.tensor(3, device=device)):
        for rows, picked in [(0, slice(12)), (7, slice(7, 9)), (None, [11, 2, 5])]:
            where = torch.tensor(picked, device=device) if rows is None else rows
            x = torch.ones(expected[picked].shape, device=device)
            y = model.drop(x, pt.Batch(pt.seed(1, device), step, where), call=2, batch_dim=0)
            assert torch.equal(y.cpu() != 0, expected[picked])


def test_dropout_at_the_edges():
    x, layer = torch.ones(2, 3, 4, 5).to(memory_format=torch.channels_last), pt.Dropout()
    assert pt.dropout(x).stride() == x.stride()
    assert not pt.dropout(x, 1).any()
    assert pt.dropout(torch.ones(())).item() in (0, 2)
    assert pt.dropout(torch.ones(3, 0)).shape == (3, 0)
    with pytest.raises(ValueError, match="p must be"):
        pt.Dropout(2)
    with pytest.raises(TypeError, match="call must be given"):
        layer(x, batch_on("cpu"))
    with pytest.raises(ValueError, match="rows must have shape"):
        pt.dropout_at(x, 0.5, pt.seed(0), torch.arange(3))
    assert layer.eval()(x, batch_on("cpu"), call=0) is x


def test_ops_pass_torchs_own_checks(device):
    state, x = pt.seed(1, device), torch.ones(4, 8, device=device, requires_grad=True)
    normal = (state, "normal", [4, 8], torch.float32, None, None, "scale loc", [2.0], [x.detach()])
    for op, arguments in {
        "dropout": (x, 0.5, state, [2, 0], None),
        "fold_in_step": (state, "name", 3, None),
        "fold_in": (state, None, 3, None),
        "split": (state, 3),
        "draw": normal,
        "draw_at": normal,
    }.items():
        results = torch.library.opcheck(getattr(torch.ops.philox, op), arguments)
        assert set(results.values()) == {"SUCCESS"}


def test_compiled_draws_equal_direct_calls(device):
    logits = torch.zeros(3, 50, device=device)

    @torch.compile(fullgraph=True)
    def compiled(state):
        return [
            pt.draw("normal", state, (3, 50), loc=logits, scale=2.0),
            pt.draw("normal", state, (3, 50), loc=logits, scale=2.0),
            pt.draw("integers", state, (2,), low=9, endpoint=True, global_shape=(5,), origin=(3,)),
            pt.draw("categorical", pt.split(state, 3), (3,), logits=logits, advance=False),
        ]

    state, direct = pt.seed(1, device), pt.seed(1, device)
    for _ in range(2):
        expected = [
            philox.normal(direct, logits, 2.0),
            philox.normal(direct, logits, 2.0),
            philox.integers(direct, 10, size=5)[3:],
            philox.categorical(philox.split(direct, 3), logits),
        ]
        assert list(map(raw, compiled(state))) == list(map(raw, expected))
    assert raw(state) == raw(direct)


@pytest.mark.parametrize("compiled", [False, True])
def test_advancing_never_gives_a_wrong_gradient(compiled):
    state, x = pt.seed(1), torch.ones(8, requires_grad=True)
    prepare = torch.compile(fullgraph=True) if compiled else lambda function: function

    def noisy(x):
        return x * pt.draw("normal", state, (8,))

    y = prepare(noisy)(x)
    y.sum().backward()
    assert torch.equal(x.grad, y)
    y = prepare(lambda x: checkpoint(noisy, x, use_reentrant=False))(x)
    with pytest.raises(ValueError, match="state cannot advance during the backward pass"):
        y.sum().backward()
    assert state.tolist() == [4, 0, 1]


@pytest.mark.filterwarnings("ignore:Dynamo")
def test_direct_calls_work_between_compiled_graphs():
    compiled = torch.compile(lambda s: philox.normal(s, size=4) * 2, backend="aot_eager")
    state, direct = pt.seed(1), pt.seed(1)
    for _ in range(2):
        assert torch.equal(compiled(state), philox.normal(direct, size=4) * 2)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("uniform_", {"a": -1, "b": 3}),
        ("normal_", {"mean": 1, "std": 2}),
        ("trunc_normal_", {"mean": 1, "std": 2, "a": 0, "b": 5}),
        ("xavier_uniform_", {"gain": 2}),
        ("xavier_normal_", {}),
        ("kaiming_uniform_", {"a": 5**0.5}),
        ("kaiming_normal_", {"mode": "fan_out", "nonlinearity": "relu"}),
    ],
)
def test_initializers_have_the_laws_of_torchs(name, options):
    torch.manual_seed(0)
    theirs = getattr(nn.init, name)(torch.empty(200, 50, 9), **options)
    ours = nn.Parameter(torch.empty_like(theirs))
    assert getattr(pt.init, name)(ours, philox.seed(0), "weight", **options) is ours
    levels = torch.tensor([0.05, 0.25, 0.5, 0.75, 0.95])
    assert torch.allclose(ours.quantile(levels), theirs.quantile(levels), atol=0.05 * theirs.std())


def test_initializer_is_keyed_by_the_plain_name(device):
    root = pt.seed(1, device)
    expected = philox.normal(
        philox.fold_in(philox.seed(1), "a.weight"), size=(3, 5), dtype="float32"
    )
    for name in ("a.weight", "_orig_mod.a._checkpoint_wrapped_module.weight"):
        assert raw(pt.init.normal_(torch.empty(3, 5, device=device), root, name)) == raw(expected)
    assert root.tolist() == [0, 0, 1]


def test_truncated_bfloat16_stays_inside_its_bounds():
    x = torch.empty(10_000, dtype=torch.bfloat16)
    pt.init.trunc_normal_(x, philox.seed(0), "w", a=-0.1, b=0.1)
    assert 0.099 < x.double().abs().max() <= 0.1


def test_pipeline_stages_get_the_weights_of_the_whole_model():
    def build(layers):
        with torch.device("meta"):
            model = nn.ModuleDict({str(i): nn.Linear(5, 5) for i in layers})
        for name, parameter in model.to_empty(device="cpu").named_parameters():
            pt.init.normal_(parameter, philox.seed(0), name)
        return {name: raw(value) for name, value in model.state_dict().items()}

    whole = build(range(4))
    assert build([0, 1]) | build([2, 3]) == whole
    assert len(set(whole.values())) == len(whole)


def test_fold_in_takes_any_64_bit_number():
    for number in (2**63, 2**64 - 1):
        assert raw(pt.fold_in(pt.seed(1), number)) == raw(philox.fold_in(philox.seed(1), number))


def test_a_draw_of_dropout_keeps_its_type():
    x = torch.ones(4, dtype=torch.bfloat16)
    assert pt.draw("dropout", pt.seed(1), (4,), x=x).dtype == x.dtype


def test_forward_mode_is_refused():
    x = torch.ones(4)
    with pytest.raises(NotImplementedError, match="forward-mode"):
        torch.func.jvp(pt.dropout, (x,), (x,))


def test_flushing_subnormals_changes_no_parameter():
    expected = raw(philox.normal(philox.seed(1), 0, 1e-39, 4, dtype="float32"))
    if not torch.set_flush_denormal(True):
        pytest.skip("this CPU cannot flush subnormals")
    try:
        assert raw(philox.normal(philox.seed(1), 0, 1e-39, 4, dtype="float32")) == expected
    finally:
        torch.set_flush_denormal(False)


def test_a_gain_of_zero_gives_zeros():
    assert not pt.init.xavier_uniform_(torch.ones(3, 3), pt.seed(1), "w", gain=0).any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: pt.draw("normal", s, (2,), dtype="float32"), "dtype must be"),
        (lambda s: pt.draw("normal", s, 2), "size must be"),
        (lambda s: pt.draw("normal", s, (2,), scale="a"), "scale must be"),
        (lambda s: pt.draw("normal", s.numpy(), (2,)), "state must be a torch.Tensor"),
        (lambda s: pt.fold_in(s, 2**64), "data must be below"),
        (lambda s: pt.split(s, -1), "count must be at least 0"),
        (lambda s: pt.init.normal_(s.numpy(), s, "w"), "tensor must be a torch.Tensor"),
        (lambda s: pt.dropout(s), "x must have a floating-point"),
        (lambda s: pt.Dropout("a"), "p must be a number"),
        (lambda s: named_block("cpu")(torch.ones(64), pt.Batch(s, -1, 0)), "step must be"),
        (lambda s: named_block("cpu")(torch.ones(64), pt.Batch(s, 0, -1)), "rows must be"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(call, message):
    state, generator = pt.seed(1), torch.get_rng_state()
    with pytest.raises((TypeError, ValueError), match=message):
        call(state)
    assert torch.equal(state, pt.seed(1))
    assert torch.equal(generator, torch.get_rng_state())


def test_trunc_normal_refuses_a_mean_outside_a_default_bound():
    x, root = torch.empty(100), pt.seed(1)
    for options in ({"mean": 100, "std": 15}, {"mean": -5, "b": 0}):
        with pytest.raises(ValueError, match="give a and b"):
            pt.init.trunc_normal_(x, root, "w", **options)
    assert pt.init.trunc_normal_(x, root, "w", mean=100, std=15, a=-2, b=2).max() <= 2
    assert pt.init.trunc_normal_(x, root, "w", mean=1, std=0.02).min() > 0.9


@pytest.mark.parametrize(
    "source", [ROOT / "docs/python.md", Path(pt.init.__file__)], ids=["manual", "init"]
)
def test_the_documented_loop_is_safe_on_a_real_model(source):
    loop = re.search(r"^( *)for name, parameter .*\n(\1 +.*\n)+", source.read_text(), re.MULTILINE)
    model = nn.TransformerEncoderLayer(8, 2, 16)
    exec(
        textwrap.dedent(loop[0]),
        {"model": model, "root": pt.seed(1), "philox": philox, "torch": torch},
    )
    assert model.norm1.weight.eq(1).all()
    assert not model.self_attn.in_proj_bias.any()
    assert 0.01 < model.linear1.weight.std() < 0.03

"""A resumable mask depends on global coordinates and on names, and on nothing else."""

import copy
import hashlib
import subprocess
import sys

import numpy as np
import pytest
import torch
from torch import nn

import philox
import philox.torch as pt
from support import raw


def mask(shape, rows=0, device="cpu", **options):
    layer = pt.Dropout()
    pt.name_dropouts(layer)
    rows = torch.tensor(rows, device=device) if isinstance(rows, list) else rows
    x = torch.ones(shape, device=device)
    return layer(x, pt.Batch(pt.seed(1, device), 7, rows), call=0, **options).cpu()


@pytest.mark.parametrize("rows", [0, [2, 3]])
@pytest.mark.parametrize("row", [(12,), (12, 5), (3, 12, 12), (2, 3, 4, 5), (2,) * 7])
def test_padding_moves_no_element(row, rows, device):
    padded = mask((2, *(size + 1 for size in row)), rows, device)
    assert torch.equal(mask((2, *row), rows, device), padded[:, *map(slice, row)])


def test_ranks_that_are_padded_differently_share_no_mask():
    first, second = mask((4, 192)), mask((4, 128), rows=4)
    assert raw(second[0]) not in raw(first)
    assert raw(second[2]) not in raw(first)


def test_rows_of_an_unnamed_dimension_are_refused():
    with pytest.raises(ValueError, match="batch_dim must say"):
        mask((16, 4, 8), rows=4)
    with pytest.raises(ValueError, match="batch_dim"):
        mask((16, 4, 8), rows=[4, 5, 6, 7])


@pytest.mark.parametrize("rows", [2, [2, 3, 4]])
def test_any_layout_and_any_window(rows, device):
    whole = mask((6, 16, 40))
    assert torch.equal(mask((3, 16, 40), rows, device, batch_dim=0), whole[2:5])
    assert torch.equal(mask((16, 3, 40), rows, device, batch_dim=1), whole[2:5].transpose(0, 1))
    assert torch.equal(mask((16, 40, 3), rows, device, batch_dim=-1), whole[2:5].movedim(0, -1))
    for start in (16, 19):
        shard = mask((8, 3, 11), rows, device, batch_dim=1, origin=(8, 1, start))
        assert torch.equal(shard.transpose(0, 1), whole[3:6, 8:, start : start + 11])


@pytest.mark.parametrize("first", [0, 4094, 2**15 - 1, 2**40, 2**63 - 5])
def test_listed_rows_equal_a_window_however_far_out(first, device):
    # The counter is about to carry, and 2**18 elements include ties, which take more bits.
    state = torch.tensor([-3, -1, 5], device=device)
    for shape in [(4,), (4, 70), (4, 256, 256), (4, 3, 5, 9)]:
        x, rows = torch.ones(shape, device=device), first + torch.arange(4, device=device)
        window = pt.dropout_at(x, 0.3, state, first, batch_dim=0)
        assert torch.equal(pt.dropout_at(x, 0.3, state, rows), window)
        assert len(shape) == 1 or len(set(map(raw, window))) == 4


def test_more_rows_than_one_fill_reaches_and_channels_last(device):
    x = torch.ones(5000, 2, 2, 3, device=device).to(memory_format=torch.channels_last)
    state, rows = pt.seed(1, device), torch.arange(5000, device=device)
    y = pt.dropout_at(x, 0.5, state, rows)
    assert y.stride() == x.stride()
    assert torch.equal(y, pt.dropout_at(x.contiguous(), 0.5, state))


@pytest.mark.parametrize("rows", [2**40, torch.tensor([9, 2, 4])])
def test_a_window_has_the_gradient_of_its_mask_compiled_too(rows):
    def drop(x, start):
        return pt.dropout_at(x, 0.5, state, rows, batch_dim=1, origin=(start, 0, 0))

    state, compiled = pt.seed(1), torch.compile(drop, fullgraph=True, backend="aot_eager")
    for start in range(10):
        x = torch.ones(4 + start, 3, 16, requires_grad=True)
        y = compiled(x, start)
        y.sum().backward()
        assert raw(x.grad) == raw(y) == raw(drop(x, start))


def test_masks_keep_their_values():
    def digest(masks):
        return hashlib.sha256(b"".join(map(raw, masks))).hexdigest()[:16]

    assert digest(mask((3,) * rank) for rank in range(9)) == "2a219a3987317f64"
    torch.manual_seed(0)
    assert digest(pt.dropout(torch.ones((3,) * rank)) for rank in range(9)) == "cc5534da32b4334c"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"origin": (0, 2**24 - 2, 0)}, "a mask ends at 16777215"),
        ({"origin": (0, 4)}, "origin must have an integer for each"),
        ({"origin": (0, -4, 0)}, "origin must be at least 0"),
        ({"batch_dim": 3}, "batch_dim must be one of"),
        ({"rows": [0, -1]}, "rows must be at least 0"),
        ({"rows": [0.0, 1.0]}, "rows must have dtype"),
    ],
)
def test_a_bad_place_is_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mask((2, 3, 4), **options)


@pytest.mark.parametrize("number", [torch.tensor(-1), np.int64(-1)])
def test_a_negative_number_is_refused_in_any_form(number):
    with pytest.raises(ValueError, match="data must be at least 0"):
        pt.fold_in(pt.seed(1), number)


@pytest.mark.gpu
def test_a_negative_number_on_a_gpu_is_a_late_error():
    program = """if True:
        import torch, philox.torch as pt
        pt.fold_in(pt.seed(1, "cuda"), torch.tensor(-1, device="cuda")).cpu()
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode != 0
    assert "data must be at least 0" in result.stdout + result.stderr


class Stack(nn.ModuleList):
    def forward(self, x, batch):
        for block in self:
            x = block["drop"](x, batch, call=0)
        return x


@pytest.mark.parametrize("compiled", [False, True])
def test_two_layers_of_one_model_cannot_share_a_name(compiled):
    model = Stack(nn.ModuleDict({"drop": pt.Dropout()}) for _ in range(2))
    for block in model:
        pt.name_dropouts(block)
    run = torch.compile(model, fullgraph=True, backend="aot_eager") if compiled else model
    inputs = torch.ones(4, 8), pt.Batch(pt.seed(1), 0, 0)
    with pytest.raises(ValueError, match="both named 'drop'"):
        run(*inputs)
    twin = copy.deepcopy(model)
    for each in (model, twin):
        pt.name_dropouts(each)
    assert torch.equal(run(*inputs), twin(*inputs))


def test_a_wrappers_module_is_no_part_of_a_name_but_a_models_own_is():
    inner = nn.ModuleDict({"module": nn.Linear(3, 3, bias=False), "drop": pt.Dropout()})
    model = nn.ModuleDict({"net": nn.DataParallel(inner)})
    pt.name_dropouts(model)
    assert inner.drop.name == "net.drop"
    ((name, weight),) = model.named_parameters()
    state = philox.fold_in(philox.seed(1), "net.module.weight")
    expected = philox.normal(state, size=(3, 3), dtype="float32")
    for tensor in (weight, weight.data):
        assert raw(pt.init.normal_(tensor, philox.seed(1), name)) == raw(expected)

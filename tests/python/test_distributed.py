"""philox.torch on several processes."""

import copy
import datetime
import math
import multiprocessing
import os
from multiprocessing import connection, forkserver
from unittest import mock

import pytest
import torch
import torch.distributed as dist
from torch import nn
from torch.distributed.device_mesh import DeviceMesh, init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.tensor import DTensor, Partial, Replicate, Shard, distribute_tensor
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module

import philox
import philox.torch as pt
from support import raw

RANKS = 4
ROOT = philox.seed(42)


def gathered(value):
    values = [None] * RANKS
    dist.all_gather_object(values, value)
    return values


def check_any_placement():
    line, square = init_device_mesh("cpu", (4,)), init_device_mesh("cpu", (2, 2))
    layouts = [
        (line, [Shard(0)]),
        (line, [Shard(1)]),
        (line, [Replicate()]),
        (square, [Shard(0), Shard(1)]),
        (square, [Shard(1), Shard(1)]),
        (square, [Replicate(), Shard(0)]),
        (DeviceMesh("cpu", [2, 3]), [Shard(0)]),
    ]
    for shape in [(7, 13), (2, 5, 3)]:  # Uneven, and with empty shards.
        whole = pt.init.xavier_normal_(torch.empty(shape), ROOT, "w")
        for mesh, placements in layouts:
            ours = distribute_tensor(torch.zeros(shape), mesh, placements)
            pt.init.xavier_normal_(ours, ROOT, "w")
            assert torch.equal(
                ours.to_local(), distribute_tensor(whole, mesh, placements).to_local()
            )
    with pytest.raises(ValueError, match="sharded or replicated"):
        pt.init.normal_(DTensor.from_local(torch.zeros(4), line, [Partial()]), ROOT, "w")
    with pytest.raises(TypeError, match="out is a DTensor"):
        philox.normal(ROOT, out=distribute_tensor(torch.zeros(4), line, [Shard(0)]))


def check_fsdp_over_tensor_parallel():
    mesh = init_device_mesh("cpu", (2, 2), mesh_dim_names=("data", "tensor"))
    for hidden in (12, 10):
        plain, sharded = (
            nn.Sequential(nn.Linear(6, hidden), nn.Linear(hidden, 7)) for _ in range(2)
        )
        parallelize_module(
            sharded, mesh["tensor"], {"0": ColwiseParallel(), "1": RowwiseParallel()}
        )
        fully_shard(sharded, mesh=mesh["data"])
        for model in (plain, sharded):
            for name, parameter in model.named_parameters():
                pt.init.trunc_normal_(parameter, ROOT, name)
        for ours, expected in zip(sharded.parameters(), plain.parameters(), strict=True):
            assert torch.equal(ours.full_tensor(), expected)


def check_replicas_have_masks_of_their_own():
    rank, x = dist.get_rank(), torch.ones(4, 64)
    torch.manual_seed(0)
    model = nn.parallel.DistributedDataParallel(nn.Sequential(nn.Linear(64, 64), pt.Dropout()))
    assert len(set(gathered(raw(model(x) == 0)))) == RANKS

    # Ranks 0 and 1 are tensor-parallel peers, and so are 2 and 3.
    masks = gathered(raw(pt.Dropout(replicas=[rank % 2, rank % 2 + 2])(x)))
    assert masks[0] == masks[1] != masks[2] == masks[3]


def check_resumable_masks_ignore_the_world_size():
    layer, state = pt.Dropout(), pt.as_state(ROOT)
    pt.name_dropouts(layer)
    mine = layer(torch.ones(3, 50), pt.Batch(state, 7, 3 * dist.get_rank()), call=0)
    assert b"".join(gathered(raw(mine))) == raw(
        layer(torch.ones(12, 50), pt.Batch(state, 7, 0), call=0)
    )


def check_uneven_fsdp_over_tensor_parallel():
    for shape, rows in [((4, 2), 50257), ((3, 2), 13), ((2, 4), 21), ((2, 4), 5), ((2, 2, 2), 13)]:
        names = ("copies", "data", "tensor")[-len(shape) :]
        mesh = DeviceMesh("cpu", torch.arange(math.prod(shape)).view(shape), mesh_dim_names=names)
        if mesh.get_coordinate() is None:
            continue
        expected = nn.Embedding(rows, 3)
        ours = copy.deepcopy(expected)
        pt.init.normal_(expected.weight, ROOT, "weight")
        for model in (expected, ours):
            parallelize_module(model, mesh["tensor"], RowwiseParallel())
            fully_shard(model, mesh=mesh[names[:-1]])
        pt.init.normal_(ours.weight, ROOT, "weight")
        assert torch.equal(ours.weight.to_local(), expected.weight.to_local())


def check_ddp_adds_nothing_to_a_name():
    plain = nn.ModuleDict({"module": nn.Linear(3, 3), "drop": pt.Dropout()})
    wrapped = nn.parallel.DistributedDataParallel(copy.deepcopy(plain))
    for model in (plain, wrapped):
        pt.name_dropouts(model)
        for name, parameter in model.named_parameters():
            pt.init.normal_(parameter, ROOT, name)
    assert list(map(raw, wrapped.parameters())) == list(map(raw, plain.parameters()))
    assert wrapped.module.drop.name == "drop"


def worker(rank, ranks, rendezvous, checks):
    timeout = datetime.timedelta(minutes=3)
    dist.init_process_group("gloo", f"file://{rendezvous}", timeout, ranks, rank)
    for check in checks:
        check()
    dist.barrier()
    dist.destroy_process_group()


def run_on(ranks, folder, *checks):
    multiprocessing.set_forkserver_preload(["philox.torch", "torch.distributed.fsdp"])
    # The server's socket is in the temporary folder, whose path may be too long for one.
    with mock.patch.object(connection, "arbitrary_address", return_value=f"\0philox-{os.getpid()}"):
        forkserver.ensure_running()
    arguments = (ranks, folder / "rendezvous", checks)
    torch.multiprocessing.start_processes(worker, arguments, ranks, start_method="forkserver")


# One test, since starting the processes takes far longer than the checks.
def test_on_four_processes(tmp_path):
    run_on(
        RANKS,
        tmp_path,
        check_any_placement,
        check_fsdp_over_tensor_parallel,
        check_replicas_have_masks_of_their_own,
        check_resumable_masks_ignore_the_world_size,
    )


def test_uneven_shards_on_eight_processes(tmp_path):
    run_on(8, tmp_path, check_uneven_fsdp_over_tensor_parallel)


def test_names_under_ddp(tmp_path):
    run_on(2, tmp_path, check_ddp_adds_nothing_to_a_name)

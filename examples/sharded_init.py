"""Initializes a DTensor on 1, 2 and 4 processes, with one result.

Each process computes only its own shard. The shards are uneven.

    python examples/sharded_init.py
"""

import hashlib
import sys
import tempfile
from pathlib import Path

import torch.distributed as dist
from torch.distributed import tensor as dtensor
from torch.distributed.device_mesh import init_device_mesh
from torch.multiprocessing.spawn import start_processes

import philox
import philox.torch

MESHES = {1: (1, 1), 2: (2, 1), 4: (2, 2)}


def worker(rank: int, processes: int, folder: Path) -> None:
    dist.init_process_group("gloo", f"file://{folder}/rendezvous", world_size=processes, rank=rank)
    weight = dtensor.empty(
        (101, 67),
        device_mesh=init_device_mesh("cpu", MESHES[processes]),
        placements=[dtensor.Shard(0), dtensor.Shard(1)],
    )
    philox.torch.init.kaiming_normal_(weight, philox.seed(42), "layers.0.weight")

    whole = weight.full_tensor()
    if rank == 0:
        (folder / "digest").write_text(hashlib.sha256(whole.numpy().tobytes()).hexdigest())
    dist.barrier()
    dist.destroy_process_group()


def digest_on(processes: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        start_processes(worker, (processes, Path(scratch)), processes, start_method="fork")
        digest = Path(scratch, "digest").read_text()
    print(f"On {processes}: {digest}", flush=True)
    return digest


if __name__ == "__main__":
    if len({digest_on(processes) for processes in MESHES}) != 1:
        sys.exit("The weights differ.")

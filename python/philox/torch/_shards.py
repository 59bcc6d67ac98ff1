"""Where the local shard of a DTensor lies in the whole."""

import itertools
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.distributed.tensor import DTensor, Replicate, distribute_tensor


def _runs(tensor: DTensor, dim: int) -> list[tuple[slice, int]]:
    """The stretches of the shard along `dim`, each with its start in the whole."""
    size, local_size = tensor.shape[dim], tensor.to_local().shape[dim]
    placements = [
        placement if getattr(placement, "dim", None) in (dim, dim - tensor.ndim) else Replicate()
        for placement in tensor.placements
    ]
    if all(placement.is_replicate() for placement in placements):
        return [(slice(None), 0)]
    # Sharding the indices themselves follows torch's rules for uneven, nested
    # and strided shards. With no source rank, nothing is communicated.
    shape = [size if d == dim else 1 for d in range(tensor.ndim)]
    every = torch.arange(size, device=tensor.device).view(shape)
    mine = distribute_tensor(every, tensor.device_mesh, placements, src_data_rank=None)
    indices = mine.to_local().flatten()
    if len(indices) != local_size:
        raise ValueError(
            f"tensor has {local_size} local entries in dimension {dim}, "
            f"but its placements {tensor.placements} give {len(indices)}"
        )
    edges = [0, *((indices.diff() != 1).nonzero().flatten() + 1).tolist(), local_size]
    return [(slice(start, stop), int(indices[start])) for start, stop in itertools.pairwise(edges)]


def windows(tensor: Tensor) -> Iterator[tuple[Tensor, tuple[int, ...]]]:
    """Views that cover this process's part of `tensor`, each with its origin in the whole."""
    if not isinstance(tensor, DTensor):
        yield tensor, (0,) * tensor.ndim
        return
    if not all(
        placement.is_replicate() or hasattr(placement, "dim") for placement in tensor.placements
    ):
        raise ValueError(f"tensor must be sharded or replicated, but is {tensor.placements}")
    local = tensor.to_local()
    if local.numel() == 0 or tensor.device_mesh.get_coordinate() is None:
        return
    for runs in itertools.product(*(_runs(tensor, dim) for dim in range(tensor.ndim))):
        yield local[tuple(part for part, _ in runs)], tuple(start for _, start in runs)

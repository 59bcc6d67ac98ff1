"""Where the local shard of a DTensor lies in the whole."""

import itertools
import operator
from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor
from torch.distributed.tensor import DTensor

from philox._torch_internals import split_factor


class _Cut(NamedTuple):
    """A sharding by one dimension of the mesh: of each of `pieces` pieces, chunk `mine` is kept."""

    chunks: int
    mine: int
    pieces: int


def _cuts(tensor: DTensor, dim: int) -> list[_Cut]:
    """The cuts of `dim`, in the order in which they were made.

    That is the mesh's order, except that `fully_shard` cuts what tensor parallelism
    has left, although its dimension of the mesh comes first. Its placement
    says so by a split factor, which is the number of shards that it found.
    """
    mesh, cuts = tensor.device_mesh, list[_Cut]()
    for mesh_dim, placement in reversed(list(enumerate(tensor.placements))):
        if getattr(placement, "dim", None) not in (dim, dim - tensor.ndim):
            continue
        cut = _Cut(mesh.size(mesh_dim), mesh.get_local_rank(mesh_dim), split_factor(placement))
        shards = list(itertools.accumulate((c.chunks for c in cuts), operator.mul, initial=1))
        if cut.pieces in shards:
            cuts.insert(shards.index(cut.pieces), cut._replace(pieces=1))
        else:
            cuts.insert(0, cut)
    return cuts


def _chunk(indices: Tensor, count: int, which: int) -> Tensor:
    """As from `torch.chunk`, which makes all chunks but the last ones full."""
    size = -(-len(indices) // count)
    return indices[which * size : (which + 1) * size]


def _runs(tensor: DTensor, dim: int) -> list[tuple[slice, int]]:
    """The stretches of the shard along `dim`, each with its start in the whole."""
    if not (cuts := _cuts(tensor, dim)):
        return [(slice(None), 0)]
    indices = torch.arange(tensor.shape[dim], device="cpu")
    for chunks, mine, pieces in cuts:
        parts = [_chunk(_chunk(indices, pieces, i), chunks, mine) for i in range(pieces)]
        indices = torch.cat(parts)
    local_size = tensor.to_local().shape[dim]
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

"""States drawn from torch's generator, for the dropout that stands in for torch's own."""

from collections.abc import Sequence

import torch
import torch.distributed as dist
from torch import Tensor

import philox
from philox._torch_internals import rewind_when_recomputed


def _random_state(device: torch.device) -> Tensor:
    return torch.randint(2**63 - 1, (3,), device=device)


# To save memory, the compiler may repeat any op in the backward pass, and a `randint` would
# then give another state. So compiled code calls this op, for which the generator is rewound.
@torch.library.custom_op(
    "philox::random_state", mutates_args=(), tags=[torch.Tag.nondeterministic_seeded]
)
def _random_state_op(like: Tensor) -> Tensor:
    return _random_state(like.device)


@_random_state_op.register_fake
def _(like: Tensor) -> Tensor:
    return torch.empty_like(like)


rewind_when_recomputed(_random_state_op)


# An op, so that no compiled graph keeps the rank of the process that traced it.
@torch.library.custom_op("philox::fold_in_rank", mutates_args=())
def _fold_in_rank(state: Tensor, replicas: Sequence[int] | None) -> Tensor:
    rank = dist.get_rank() if dist.is_available() and dist.is_initialized() else 0
    if replicas is not None and rank not in replicas:
        raise ValueError(f"replicas are the ranks {replicas}, but this is rank {rank}")
    child: Tensor = philox.fold_in(state, rank if replicas is None else replicas.index(rank))
    return child


@_fold_in_rank.register_fake
def _(state: Tensor, replicas: Sequence[int] | None) -> Tensor:
    return state.new_empty(3)


def replica_state(device: torch.device, replicas: Sequence[int] | None) -> Tensor:
    """A new state, with this process's place among `replicas` folded in."""
    if torch.compiler.is_compiling():
        # The compiler merges calls with equal arguments, but never two empty tensors.
        state = _random_state_op(torch.empty(3, dtype=torch.int64, device=device))
    else:
        state = _random_state(device)
    child: Tensor = _fold_in_rank(state, replicas)
    return child

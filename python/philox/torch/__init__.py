"""philox for PyTorch models: dropout, initializers and custom ops.

These work under torch.compile(fullgraph=True), CUDA graphs, autograd and
activation checkpointing. Elsewhere, `philox.normal` and the rest take tensors
directly, and cost less a call.
"""

from philox._torch_checkpoints import draws_in_backward
from philox.torch import init
from philox.torch._draw import draw
from philox.torch._dropout import Batch, Dropout, dropout, dropout_at, name_dropouts
from philox.torch._sample import sample
from philox.torch._states import as_state, fold_in, seed, split

__all__ = [
    "Batch",
    "Dropout",
    "as_state",
    "draw",
    "draws_in_backward",
    "dropout",
    "dropout_at",
    "fold_in",
    "init",
    "name_dropouts",
    "sample",
    "seed",
    "split",
]

"""Refuses the draws that activation checkpointing could not repeat.

Checkpointing runs a function again during the backward pass. If that run finds
a state changed, it draws other numbers, and the gradient is wrong. The
extension makes these checks for each call, so they cover the custom ops too.
"""

import contextlib
import dataclasses
import threading
import weakref
from collections.abc import Iterator

from torch import Tensor

from philox import _torch_internals as internals

_on_purpose = threading.local()


@contextlib.contextmanager
def draws_in_backward() -> Iterator[None]:
    """Lets code of the backward pass advance a state, where that would be refused.

        @staticmethod
        def backward(ctx, gradient):
            with philox.torch.draws_in_backward():
                return philox.stochastic_round(state, gradient).float()

    Enter it inside the backward pass. Around `loss.backward()` it has no effect,
    so that it cannot hide a checkpointed function that advances a state.
    """
    before = getattr(_on_purpose, "backward_pass", None)
    _on_purpose.backward_pass = internals.backward_pass()
    try:
        yield
    finally:
        _on_purpose.backward_pass = before


def _is_suspect() -> bool:
    allowed = getattr(_on_purpose, "backward_pass", None) == internals.backward_pass()
    return not allowed and internals.may_be_recomputing()


@internals.never_compile
def check_advance() -> None:
    """For a state that is about to advance during a backward pass."""
    if _is_suspect():
        raise ValueError(
            "state cannot advance during the backward pass, where activation checkpointing would "
            "draw other numbers than forward did; draw with advance=False from a state that stays "
            "as it is, such as one from fold_in or from a split outside the checkpointed function. "
            "To draw in backward on purpose, do so under philox.torch.draws_in_backward()"
        )


@dataclasses.dataclass(slots=True)
class _Read:
    """The latest time that a function which may be checkpointed read a tensor."""

    tensor: weakref.ref[Tensor]  # Its callback removes this record.
    thread: int
    version: int = 0
    # Autograd nodes with lower numbers are older than the tensor's latest advance.
    first_current_node: int = 0


# By the id of the tensor.
READS: dict[int, _Read] = {}


def note_advance(state: object) -> None:
    # Each thread numbers its autograd nodes on its own.
    if (read := READS.get(id(state))) and read.thread == threading.get_ident():
        read.first_current_node = internals.next_node_number()


def check_read(name: str, tensor: Tensor) -> None:
    """For a tensor that decides a draw, and must be the same if the draw is repeated."""
    if internals.backward_pass() != -1:
        if _has_changed(tensor) and _is_suspect():
            raise ValueError(
                f"{name} has changed since the forward pass, so activation checkpointing would "
                "draw other numbers now; give the checkpointed function a clone of it, or a "
                "state from fold_in or split, that nothing changes before the backward pass"
            )
    elif internals.may_be_checkpointed() and not tensor.is_inference():
        _note_read(tensor)


def _note_read(tensor: Tensor) -> None:
    key, thread, reads = id(tensor), threading.get_ident(), READS
    read = reads.get(key)
    if read is None or read.thread != thread:
        read = reads[key] = _Read(weakref.ref(tensor, lambda _: reads.pop(key, None)), thread)
    read.version = internals.version(tensor)


def _has_changed(tensor: Tensor) -> bool:
    read = READS.get(id(tensor))
    if read is None:
        return False
    node = internals.running_node_number()
    is_older = node is not None and node < read.first_current_node
    return is_older or read.version != internals.version(tensor)

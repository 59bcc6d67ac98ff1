"""Making states, deriving children, and moving on."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from philox import _core
from philox._calls import empty_like_state, to_count
from philox._types import Array, State


def _encoded(value: SupportsIndex | str | bytes) -> SupportsIndex | bytes:
    return value.encode() if isinstance(value, str) else value


def _halves(blocks: SupportsIndex) -> tuple[int, int]:
    high, low = divmod(to_count("blocks", blocks), 2**64)
    if high >= 2**64:
        raise ValueError(f"blocks must be below 2**128, but is {blocks}")
    return low, high


def seed(seed: SupportsIndex | str | bytes) -> NDArray[np.uint64]:
    """A new state: counter low, counter high and key.

    An integer from 0 to 2**64 - 1 becomes the key. Text and bytes are hashed.
    """
    return np.array(_core.seed(_encoded(seed)), np.uint64)


def entropy() -> NDArray[np.uint64]:
    """A new state from the operating system. Save it to be able to repeat a run."""
    return np.array(_core.entropy(), np.uint64)


def fold_in(state: State, data: SupportsIndex | str | bytes) -> Array:
    """The child of `state` with a given number or name. `state` does not change."""
    child = empty_like_state(state, (3,))
    _core.fold_in(state, _encoded(data), child)
    return child


def split(state: State, count: SupportsIndex = 2) -> Array:
    """New states, in an array of shape (count, 3). `state` advances by one block."""
    children = empty_like_state(state, (to_count("count", count), 3))
    _core.split(state, children)
    return children


def skip(state: State, blocks: SupportsIndex) -> None:
    """Advances `state` in place, in constant time. A block is 128 random bits."""
    _core.skip(state, *_halves(blocks), None)


def reserve(state: State, blocks: SupportsIndex) -> Array:
    """Advances `state`, and returns it as it was, for a kernel of your own to draw from."""
    snapshot = empty_like_state(state, (3,))
    _core.skip(state, *_halves(blocks), snapshot)
    return snapshot

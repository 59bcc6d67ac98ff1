"""Making states, deriving children, and moving on."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from philox import _core
from philox._calls import counter_of, empty_like_state, shape_of, to_count
from philox._frameworks import framework_of
from philox._types import Array, State


def _encoded(value: Any) -> Any:
    return value.encode() if isinstance(value, str) else value


def _halves(blocks: SupportsIndex) -> tuple[int, int]:
    high, low = divmod(to_count("blocks", blocks), 2**64)
    if high >= 2**64:
        raise ValueError(f"blocks must be below 2**128, but is {blocks}")
    return low, high


def _numbers(name: str, value: Any) -> Array | None:
    """`value` as an array, unless it is one number or a name."""
    if isinstance(value, int | str | bytes) or getattr(value, "shape", None) == ():
        return None
    if isinstance(value, list | tuple | range):
        # NumPy would make floats of a list with numbers on both sides of 2**63.
        counts = [to_count(name, each) for each in value]
        if counts and max(counts) >= 2**64:
            raise ValueError(f"{name} must be below 2**64, but has {max(counts)}")
        return np.array(counts, np.uint64)
    return value if hasattr(value, "shape") else None


def seed(seed: SupportsIndex | str | bytes | Array) -> Array:
    """A new state: counter low, counter high and key, as a NumPy array.

    An integer from 0 to 2**64 - 1 becomes the key. Text and bytes are hashed. An array of
    n integers gives states of shape (n, 3), of its kind and on its device.
    """
    if (seeds := _numbers("seed", seed)) is None:
        return np.array(_core.seed(_encoded(seed)), np.uint64)
    shape = (len(seeds), 3)
    words = "uint64" if isinstance(seeds, np.ndarray) else "int64"
    states = framework_of(seeds).empty(seeds, shape, words)
    _core.seed_states(seeds, states)
    return states


def entropy() -> NDArray[np.uint64]:
    """A new state from the operating system. Save it to be able to repeat a run."""
    return np.array(_core.entropy(), np.uint64)


def fold_in(state: State, data: SupportsIndex | str | bytes | Array) -> Array:
    """The child of `state` with a given number or name. `state` does not change.

    States of shape (n, 3), or n numbers in an array on their device, or both, give n children.
    """
    numbers = _numbers("data", data)
    rows = shape_of("state", counter_of(state))[:-1]
    if numbers is not None and rows in ((), (1,)):
        rows = (len(numbers),)
    child = empty_like_state(state, (*rows, 3))
    _core.fold_in(state, _encoded(data) if numbers is None else numbers, numbers is not None, child)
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

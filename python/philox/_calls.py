"""Helpers for the functions that are written in Python."""

import math
import operator
from typing import Any

from philox import _core
from philox._frameworks import framework_of
from philox._types import Array, State


def to_count(name: str, value: Any) -> int:
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, but is {value!r}") from None
    if count < 0:
        raise ValueError(f"{name} must be at least 0, but is {count}")
    return count


def shape_of(name: str, array: Array) -> tuple[int, ...]:
    return () if isinstance(array, int | float) else _core.describe(name, array)[0]


def counter_of(state: State) -> Array:
    """The array that holds the counter, and decides the kind of a result."""
    return state[0] if isinstance(state, tuple) and len(state) == 2 else state


def empty_like_state(state: State, shape: tuple[int, ...]) -> Array:
    """A new array of the state's kind and type, on its device."""
    like = counter_of(state)
    words = _core.describe("state", like)[1]
    if math.prod(shape) >= 2**59:
        raise ValueError(f"size {shape} is more than any memory holds")
    return framework_of(like).empty(like, shape, words)

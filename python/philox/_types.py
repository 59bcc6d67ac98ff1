"""The types in the package's signatures."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, TypedDict

# The frameworks share no static type, and a result's depends on its state's.
Array: TypeAlias = Any
"""A NumPy array, or any tensor that supports DLPack."""

State: TypeAlias = Array
"""Three int64 or uint64 words, rows of three, or a (counter, key) tuple."""

Parameter: TypeAlias = complex | Sequence[Any] | Array
"""A number, or an array on the output's device that broadcasts to its shape."""

Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex] | None


class Options(TypedDict, total=False):
    """The keyword arguments of every distribution and op.

    Attributes:
        dtype: The result's type, by name or as any framework's dtype. Floats
            default to what the state's framework does, and integers to int64.
        out: An array to fill and return, with any strides. Without it, the
            result is of the state's kind and on its device.
        advance: Whether to move the state past the values drawn. By default it
            does, unless there are `positions`.
        global_shape: The shape of a larger array of which the result is a part.
            The state advances as for the whole.
        origin: Where the part starts in the whole. By default, at zero.
        step: The distance between the part's elements in the whole.
        indices: The rows of the whole that the part holds.
        positions: With states of shape (n, 3), row b of the result comes from
            `fold_in(state[b], positions[b])`.
        threads: The most CPU threads to use. By default, one for each core.
    """

    dtype: Any
    out: Array
    advance: bool
    global_shape: Size
    origin: Size
    step: Size
    indices: Array
    positions: Array
    threads: int

"""The types in the package's signatures."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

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
            `fold_in(state[b], positions[b])`. Positions of shape (n, steps) give
            the result's first two dimensions.
        threads: The most CPU threads to use. By default, one for each core, up to
            the limit of OMP_NUM_THREADS, torch.set_num_threads or a container.
        on_invalid: What a bad entry in an array does. "raise", the default, is a
            ValueError: at once on the CPU, and late on a GPU (see `check`). "mark"
            only gives its element a marker: NaN, a signed integer's minimum, an
            unsigned one's maximum, or False.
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
    on_invalid: Literal["raise", "mark"]

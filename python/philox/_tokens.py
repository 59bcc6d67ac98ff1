"""The last step of sampling from a vocabulary that is sharded over ranks."""

from philox._core import describe
from philox._types import Array


def tokens_of(sort_keys: Array) -> Array:
    """The tokens in the largest of the `sort_keys` that `sample` gave each shard.

    A row that was not valid gives -2**31.
    """
    if (dtype := describe("sort_keys", sort_keys)[1]) != "int64":
        raise TypeError(f"sort_keys must hold int64, not {dtype}")
    # A token is the complement of its key's low half.
    return ~sort_keys << 32 >> 32

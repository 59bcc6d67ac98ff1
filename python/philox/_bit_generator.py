"""A state behind NumPy's interface for sources of random bits."""

import operator
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.random.bit_generator import SeedSequence
from numpy.typing import NDArray

from philox import _core, _states

_NAME = "philox.BitGenerator"


def _state_of(sequence: Any) -> NDArray[np.uint64]:
    """As in NumPy, an integer and its SeedSequence give one stream. It is `philox.seed`'s."""
    if (
        isinstance(sequence, SeedSequence)
        and isinstance(sequence.entropy, int | np.integer)
        and sequence.entropy < 2**64
        and (sequence.spawn_key, sequence.pool_size) == ((), 4)
    ):
        return np.asarray(_states.seed(int(sequence.entropy)))
    return np.array([0, *sequence.generate_state(2, np.uint64).tolist()], np.uint64)


def _as_mapping(words: Any) -> dict[str, Any]:
    """BitGenerator.state for three 64-bit integers, signed or not."""
    numbers = words.tolist() if hasattr(words, "tolist") else words
    if not (
        isinstance(numbers, list | tuple)
        and len(numbers) == 3
        and all(type(each) is int and -(2**63) <= each < 2**64 for each in numbers)
        and getattr(words, "itemsize", 8) == 8
    ):
        raise ValueError(f"a state must be three 64-bit integers, but is {words!r:.80}")
    low, high, key = (each % 2**64 for each in numbers)
    return {"bit_generator": _NAME, "state": {"counter": high << 64 | low, "key": key}}


class BitGenerator(np.random.BitGenerator):
    """The bits of a state, for numba, Cython and numpy.random.RandomState.

    It takes any seed that NumPy's own do. Each draw takes one block, and is what
    `philox.bits` or `philox.random` would give.
    """

    def __init__(self, seed: Any = None) -> None:
        super().__init__(seed)
        # Others keep the address of the words, so they never move.
        if not hasattr(self, "_words"):
            self._words = np.empty(3, np.uint64)
        self._words[:] = _state_of(self.seed_seq)
        _core.connect(self.capsule, self._words)

    @property
    def state(self) -> Mapping[str, Any]:
        """The counter and the key as integers, in NumPy's form for a state."""
        return _as_mapping(_states.reserve(self._words, 0))

    @state.setter
    def state(self, value: Mapping[str, Any]) -> None:
        if not isinstance(value, Mapping):
            raise TypeError(f"state must be a dict, but is {value!r:.60}")
        if value.get("bit_generator") != _NAME:
            raise ValueError(f"state must be for a {_NAME}, not {value.get('bit_generator')!r}")
        high, low = divmod(operator.index(value["state"]["counter"]), 2**64)
        self._words[:] = np.array([low, high, operator.index(value["state"]["key"])], np.uint64)

    def restart(self, words: Any) -> None:
        """Takes the three words of a state. `seed_seq`, which SciPy spawns from, follows them."""
        mapping = _as_mapping(words)
        # The top bit sets these apart from a user's integer seeds.
        entropy = 1 << 255 | mapping["state"]["key"] << 128 | mapping["state"]["counter"]
        self.__setstate__((mapping, SeedSequence(entropy)))  # type: ignore[attr-defined]

    def spawn(self, n_children: int) -> list[Self]:
        """`philox.split`, which advances the state. A restored state has the same children."""
        states = _states.split(self._words, n_children)
        children = [type(self)(0) for _ in states]
        for child, words in zip(children, states, strict=True):
            child.restart(words)
        return children

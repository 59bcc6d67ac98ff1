"""States as text and in files, the same that C++ and the command read and write."""

from collections.abc import Mapping
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from philox import _core
from philox._calls import counter_of
from philox._frameworks import framework_of
from philox._types import Array, State

# C++ may have given a state a name that is not UTF-8.
_NAME_ENCODING = ("utf-8", "surrogateescape")


def _words(name: str, array: Array) -> NDArray[np.uint64]:
    if (dtype := _core.describe(name, array)[1]) not in ("int64", "uint64"):
        raise TypeError(f"{name} must hold int64 or uint64 words, not {dtype}")
    return framework_of(array).to_numpy(array).astype(np.uint64)


def host_copy(name: str, state: State, *, rows: bool = False) -> NDArray[np.uint64]:
    """A copy of one state, or with `rows` of several, as a NumPy array."""
    words = _words(name, counter_of(state))
    if counter_of(state) is not state and words.shape == (2,):
        words = np.append(words, _words(name, state[1]))
    if words.shape[-1:] != (3,) or words.ndim > 1 + rows:
        shapes = "(3,) or (n, 3)" if rows else "(3,)"
        raise ValueError(f"{name} must have shape {shapes}, but has shape {words.shape}")
    return words


def _checked(path: str | PathLike[str]) -> str | PathLike[str]:
    if not isinstance(path, str | bytes | PathLike):
        raise TypeError(f"path must be a str or a Path, but is {path!r:.60}")
    return path


def to_text(state: State) -> str:
    """One line that names the algorithm, and needs no escaping in JSON or a shell."""
    return _core.to_text(host_copy("state", state).tolist())


def from_text(text: str) -> NDArray[np.uint64]:
    """The state that `to_text` or the `philox` command printed."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, but is {text!r:.60}")
    return np.array(_core.from_text(text), np.uint64)


def save(path: str | PathLike[str], states: Mapping[str, State]) -> None:
    """Writes named states, or arrays of them, to a checkpoint file.

    After a crash the file is the old one or the new one. For a state on a
    device, this waits for the current stream.
    """
    if not isinstance(states, Mapping) or not all(isinstance(name, str) for name in states):
        raise TypeError(f"states must be a dict from names to states, but is {states!r:.60}")
    entries = []
    for name, state in states.items():
        words = host_copy(f"states[{name!r}]", state, rows=True)
        entries.append((name.encode(*_NAME_ENCODING), words.tobytes(), words.ndim == 2))
    _core.save(_checked(path), entries)


def load(path: str | PathLike[str]) -> dict[str, NDArray[np.uint64]]:
    """The states in a checkpoint file.

    Raises:
        OSError: The file cannot be read.
        ValueError: It is damaged, foreign, or from a newer version.
    """
    states = {}
    for name, data, is_array in _core.load(_checked(path)):
        words = np.frombuffer(data, np.uint64).copy()
        states[name.decode(*_NAME_ENCODING)] = words.reshape(-1, 3) if is_array else words
    return states

"""The errors that a GPU finds after a call has returned."""

import atexit

from philox import _core


def check() -> None:
    """Waits for the GPUs in use, and raises ValueError if a call there met a bad entry.

    Such an error is raised once: here, or else by a later call on a GPU, which
    then does nothing. The device stays usable.
    """
    _core.check(True)


# An error in a program's last call has no later call to raise it.
atexit.register(_core.check, False)

"""Signals that arrive while `save` waits for another writer."""

import fcntl
import signal
import threading
from contextlib import contextmanager

import pytest

import philox


@contextmanager
def signalled_while_locked_out(path, handler, *, until):
    """Holds the lock on `path`, and sends SIGINT until the event `until` is set.

    Yields a list, which gets True if the event was set while the lock was held.
    """
    in_time = []

    def interrupt(lock):
        with lock:
            for _ in range(200):
                if until.wait(0.1):
                    in_time.append(True)
                    return
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    lock = path.with_name(f".{path.name}.draft").open("w")
    fcntl.flock(lock, fcntl.LOCK_EX)
    previous = signal.signal(signal.SIGINT, handler)
    sender = threading.Thread(target=interrupt, args=(lock,))
    sender.start()
    try:
        yield in_time
    finally:
        sender.join()
        signal.signal(signal.SIGINT, previous)


@pytest.fixture
def path(tmp_path):
    philox.save(tmp_path / "run.philox", {"old": philox.seed(1)})
    return tmp_path / "run.philox"


def once_inside_save(handled, action):
    """A signal handler that ignores signals that come before the wait."""

    def handler(number, frame):
        inside = frame.f_code is philox.save.__code__ and "words" in frame.f_locals
        if inside and not handled.is_set():
            handled.set()
            action(number, frame)

    return handler


def test_ctrl_c_stops_a_save_that_waits(path):
    handled = threading.Event()
    handler = once_inside_save(handled, signal.default_int_handler)
    with (
        signalled_while_locked_out(path, handler, until=handled) as in_time,
        pytest.raises(KeyboardInterrupt),
    ):
        philox.save(path, {"new": philox.seed(2)})
    assert in_time
    assert list(philox.load(path)) == ["old"]
    assert {file.name for file in path.parent.iterdir()} == {"run.philox", ".run.philox.draft"}


def test_a_handler_that_returns_lets_the_save_go_on(path):
    handled = threading.Event()
    handler = once_inside_save(handled, lambda *_: None)
    with signalled_while_locked_out(path, handler, until=handled) as in_time:
        philox.save(path, {"new": philox.seed(2)})
    assert in_time
    assert list(philox.load(path)) == ["new"]

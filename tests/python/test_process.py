"""Calls among whatever else a process does. Each case runs in a new interpreter."""

import os

import pytest

from support import run_python

needs_two_cores = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="only one core")

PRINT_WORKERS_CORES = """
import os, philox
threads = lambda: set(os.listdir("/proc/self/task"))
before = threads()
philox.normal(philox.seed(1), size=2**22)
print(max((len(os.sched_getaffinity(int(new))) for new in threads() - before), default=0))
"""


def workers_cores(setup):
    """The most cores that a worker of a large fill may run on, or 0 if none starts."""
    return int(run_python("-c", setup + PRINT_WORKERS_CORES))


@needs_two_cores
@pytest.mark.parametrize(
    "limit",
    [
        "import os; os.environ['OMP_NUM_THREADS'] = '1'",
        "import philox, torch; torch.set_num_threads(1)",
    ],
)
def test_threads_keep_to_the_users_limit(limit):
    assert workers_cores(limit) == 0


@needs_two_cores
def test_workers_use_every_core_when_openmp_pins_the_main_thread():
    setup = "import os, ctypes; os.environ['OMP_PROC_BIND'] = 'true'; ctypes.CDLL('libgomp.so.1')"
    assert workers_cores(setup) == workers_cores("")


def test_a_thread_with_a_small_stack_draws_the_same():
    program = """if True:
        import threading, numpy as np, philox
        from concurrent.futures import ThreadPoolExecutor
        def draw():
            x = philox.gamma(philox.seed(1), np.full(10**5, 0.5))
            return philox.dropout(philox.seed(2), x).tobytes()
        threading.stack_size(64 << 10)
        assert ThreadPoolExecutor().submit(draw).result() == draw()"""
    run_python("-c", program)


def test_a_signal_handler_may_draw_from_a_strided_state():
    program = """if True:
        import faulthandler, signal, numpy as np, philox
        faulthandler.dump_traceback_later(60, exit=True)
        state, handled, drawn = np.zeros(6, np.uint64)[::2], [], []
        draw = lambda: int(philox.bits(state, dtype="uint64"))
        signal.signal(signal.SIGALRM, lambda *_: handled.append(draw()))
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        while len(handled) < 100:
            drawn.append(draw())
        signal.setitimer(signal.ITIMER_REAL, 0)
        assert len(set(drawn + handled)) == len(drawn + handled) == state[0]"""
    run_python("-c", program)

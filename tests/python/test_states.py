import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import philox
from support import ROOT, raw, run_python


def test_seeds():
    assert philox.seed(2**64 - 1).tolist() == [0, 0, 2**64 - 1]
    assert raw(philox.seed("é")) == raw(philox.seed("é".encode())) != raw(philox.seed("e"))
    assert raw(philox.entropy()) != raw(philox.entropy())


def test_skip_and_reserve():
    state = philox.seed(3)
    assert philox.skip(state, (1 << 70) + 5) is None
    assert philox.reserve(state, 2).tolist() == [5, 64, 3]
    assert state.tolist() == [7, 64, 3]


def test_children_follow_the_contract():
    def base(retry):
        block = philox.bits(philox.seed(42), 2, dtype="uint64")
        key, high = philox.bits(
            np.array([*block, 42 + retry], np.uint64), 2, dtype="uint64"
        ).tolist()
        return lambda i: [0, high, key + i]

    state = philox.seed(42)
    assert philox.fold_in(state, 5).tolist() == base(-1)(5)
    assert philox.split(state, 3).tolist() == [base(-2)(i) for i in range(3)]
    assert state.tolist() == [1, 0, 42]


def test_names_are_not_numbers():
    children = [philox.fold_in(philox.seed(0), data) for data in (1, "1", "", "a\0b", "a\0c")]
    assert len(set(map(raw, children))) == 5


def separate_buffers(state):
    key = state[2:].copy()
    key.flags.writeable = False
    return state[:2].copy(), key


LAYOUTS = {
    "signed": lambda state: state.view(np.int64),
    "strided": lambda state: np.repeat(state, 2)[::2],
    "reversed": lambda state: state[::-1].copy()[::-1],
    "separate buffers": separate_buffers,
    "strided counter": lambda state: (np.repeat(state[:2], 2)[::2], state[2:]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_of_a_state_is_advanced_in_place(layout):
    def use(state):
        philox.skip(state, 3)
        results = [philox.normal(state, size=5), philox.normal(state, out=np.empty(5))]
        results += [philox.split(state), philox.fold_in(state, "a"), philox.reserve(state, 1)]
        return [*map(raw, results), philox.to_text(state)]

    assert use(LAYOUTS[layout](philox.seed(2**63 + 1))) == use(philox.seed(2**63 + 1))


def test_column_major_batch():
    states = philox.split(philox.seed(0), 4)
    columns = np.asfortranarray(states)
    assert raw(philox.random(columns, (4, 3))) == raw(philox.random(states, (4, 3)))
    assert raw(columns) == raw(states)


@pytest.mark.parametrize("layout", ["signed", "strided"])
def test_threads_that_share_a_state_never_draw_the_same_numbers(layout):
    state = LAYOUTS[layout](philox.seed(1))
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(lambda _: philox.bits(state, 64, dtype="uint64"), range(2000)))
    expected = philox.bits(philox.seed(1), 64 * 2000, dtype="uint64")
    assert raw(np.sort(drawn, axis=None)) == raw(np.sort(expected))


def test_gil_is_released():
    out, state, stop, fills = np.empty(1 << 18), philox.seed(0), [], []

    def work():
        while not stop and len(fills) < 2000:
            fills.append(philox.normal(state, out=out, threads=1))

    # With no timed switches, this thread runs again only when a fill lets it.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        stop.append(True)
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(fills) < 2000


def test_a_new_process_resumes_from_a_file(tmp_path):
    state, workers = philox.seed(4), philox.split(philox.seed(5), 3)
    philox.normal(state, size=5)
    philox.save(tmp_path / "run.philox", {"noise": state.view(np.int64), "workers": workers})
    code = "import philox, sys; print(philox.normal(philox.load(sys.argv[1])['noise']))"
    assert float(run_python("-c", code, tmp_path / "run.philox")) == philox.normal(state)
    assert philox.load(tmp_path / "run.philox")["workers"].tolist() == workers.tolist()


def test_a_file_from_cpp_is_saved_back_byte_for_byte(tmp_path):
    original = ROOT / "tests/data/format_1.philox"
    philox.save(tmp_path / "copy", philox.load(original))
    assert (tmp_path / "copy").read_bytes() == original.read_bytes()


def test_bad_files_and_saves(tmp_path):
    path = tmp_path / "run.philox"
    with pytest.raises(FileNotFoundError, match=r"run\.philox"):
        philox.load(path)
    philox.save(path, {"a": philox.seed(1)})
    saved = path.read_bytes()
    for states in (
        {"a": np.zeros(3)},
        {"a": np.zeros(6, int)},
        {"": philox.seed(1)},
        philox.seed(1),
    ):
        with pytest.raises((TypeError, ValueError), match=r"states|name"):
            philox.save(path, states)
    assert path.read_bytes() == saved
    path.write_bytes(saved[:-1])
    with pytest.raises(ValueError, match=r"run\.philox"):
        philox.load(path)


def test_text_and_pickle():
    state = np.array([1, 2, 2**64 - 1], np.uint64)
    assert raw(philox.from_text(philox.to_text(state))) == raw(state)
    assert philox.random(pickle.loads(pickle.dumps(state))) == philox.random(state)


def test_import_loads_no_framework():
    code = "import philox, sys; print({'torch', 'cupy', 'jax'} & set(sys.modules))"
    assert run_python("-c", code) == "set()\n"

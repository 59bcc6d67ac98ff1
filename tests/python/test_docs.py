import random
import re

import numpy as np
import pytest

import philox
from support import ROOT


def run_page(name):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / name).read_text(), re.DOTALL)
    assert blocks
    names = {"__name__": "manual"}
    exec("\n".join(blocks), names)
    return names


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page("python.md")
    run_page("numpy.md")
    run_page("sampling.md")


def words(state):
    counter, key = state
    return np.array([counter % 2**64, counter >> 64, key], np.uint64)


@pytest.mark.parametrize("seed", range(4))
def test_the_streams_definition_gives_the_librarys_values(seed):
    defined = run_page("stream.md")
    rng = random.Random(seed)
    state = ((rng.getrandbits(128), 2**128 - 3)[seed % 2], rng.getrandbits(64))

    def check(values, name, *arguments):
        assert values.tolist() == [defined[name](state, i, *arguments) for i in range(len(values))]

    for width in (8, 16, 32, 64):
        check(philox.bits(words(state), size=40, dtype=f"uint{width}"), "bits", width)
    for width in (32, 64):
        options = {"size": 200, "dtype": f"float{width}"}
        for low, high in ((0, 1), (-3, 0), (2**22, 2**22 + 1)):
            check(philox.uniform(words(state), low, high, **options), "uniform", width, low, high)
        check(philox.normal(words(state), 1, 3, **options), "normal", width, 1, 3)
    for low, high in ((-5, 5), (0, 2**31 + 1), (0, 2**32), (-(2**62), 2**62 + 1)):
        check(philox.integers(words(state), low, high, size=100), "integer", low, high)
    for name in (0, 2**64 - 1, "", "layer3.weight", "exactly8"):
        assert (philox.fold_in(words(state), name) == words(defined["fold_in"](state, name))).all()
    assert (philox.split(words(state), 3)[2] == words(defined["split"](state, 2))).all()

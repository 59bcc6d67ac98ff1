"""The package gives the frozen stream of conformance/digests.txt."""

import ast
import ctypes

import numpy as np
import pytest
import torch

import philox
from philox import _generated
from support import ROOT, raw

VALUES_PER_STATE = 4099
LINES = [
    line.split() for line in (ROOT / "conformance/digests.txt").read_text("utf-8").splitlines()
]
STATES = [words[1] for words in LINES if words[:1] == ["state"]]
CASES = [words for words in LINES if words and words[0] not in ("#", "state")]

# The file leaves out C++'s defaults, for which NumPy has no counterpart.
DEFAULTS = {
    "beta": {"a": 1, "b": 1},
    "binomial": {"n": 1, "p": 0.5},
    "chisquare": {"df": 1},
    "gamma": {"shape": 1},
    "integers": {"low": 0, "high": 2},
    "standard_t": {"df": 1},
}

xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
xxh3.argtypes, xxh3.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64


def parse(text):
    if "inf" in text:
        return float(text)
    value = ast.literal_eval(text.capitalize())
    return int(value) if isinstance(value, float) and value.is_integer() else value


def draw(state, name, dtype, settings):
    def row(key, row_dtype):
        numbers = [float(x) for x in settings[key].split(",")] * int(settings.get("repeat", 1))
        return torch.tensor(numbers, dtype=getattr(torch, row_dtype), device=state.device)

    def whole_rows(key, row_dtype):
        x = row(key, row_dtype)
        return x.expand(-(-VALUES_PER_STATE // len(x)), -1)

    marking = {"dtype": dtype, "on_invalid": "mark"}
    match name:
        case "from_bytes":
            size = int(settings["size"])
            return philox.seed(raw(philox.bits(state, size, dtype="uint8", advance=False)))
        case "fold_in":
            return philox.fold_in(state, settings.get("name") or int(settings["i"]))
        case "split":
            return philox.split(state, int(settings["count"]))
        case "permutation":
            n = int(settings["n"])
            return philox.permutation(state, n, min(n, VALUES_PER_STATE), dtype=dtype)
        case "dirichlet":
            return philox.dirichlet(state, whole_rows("alpha", dtype), **marking)
        case "multinomial" | "multivariate_hypergeometric":
            masses, count = ("pvals", "n") if "n" in settings else ("colors", "nsample")
            rows = {masses: whole_rows(masses, "float64"), count: parse(settings[count])}
            return getattr(philox, name)(state, **rows, **marking)
        case "multivariate_normal":
            mean = whole_rows("mean", dtype)
            cov = row("cov", dtype).reshape(mean.shape[1], -1)
            return philox.multivariate_normal(state, mean, cov, **marking)
        case "sphere" | "ball":
            dim = int(settings["dim"])
            return getattr(philox, name)(state, dim, -(-VALUES_PER_STATE // dim), dtype=dtype)
        case "dropout":
            return philox.dropout(state, whole_rows("x", dtype), float(settings["p"]))
        case "stochastic_round":
            return philox.stochastic_round(state, whole_rows("x", "float32"), **marking)
        case "categorical":
            key = "logits" if "logits" in settings else "weights"
            rows = {key: row(key, settings["rows"])}
            rows["temperature"] = float(settings.get("temperature", 1))
            return philox.categorical(state, **rows, size=VALUES_PER_STATE, **marking)
        case "sample":
            names = settings.keys() - {"logits", "rows", "repeat"}
            values = {key: parse(settings[key]) for key in names}
            size = -(-VALUES_PER_STATE // values.get("num_samples", 1))
            return philox.sample(state, row("logits", settings["rows"]), size, **values, **marking)
        case "weighted_permutation":
            weights = row("weights", settings["rows"])
            size = min(len(weights), VALUES_PER_STATE)
            return philox.weighted_permutation(state, weights, size, **marking)
    values = DEFAULTS.get(name, {}) | {key: parse(text) for key, text in settings.items()}
    if name.startswith("tensorflow_"):
        # The public functions take TensorFlow's seeds, and cannot start at any state.
        return getattr(_generated, name)(state, **values, size=VALUES_PER_STATE, dtype=dtype)
    return getattr(philox, name)(state, **values, size=VALUES_PER_STATE, dtype=dtype)


@pytest.mark.parametrize("case", CASES, ids=lambda words: " ".join(words[1:]))
def test_digest(case, device):
    digest, name, dtype, *settings = case
    data = b""
    for text in STATES:
        state = torch.tensor(philox.from_text(text).view(np.int64), device=device)
        data += raw(draw(state, name, dtype, dict(s.split("=") for s in settings))) + raw(state)
    assert f"{xxh3(data, len(data)):016x}" == digest

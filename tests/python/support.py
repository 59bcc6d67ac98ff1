"""What the tests share."""

import subprocess
import sys
from pathlib import Path

import numpy as np

import philox
from philox._registry import SCHEMAS

ROOT = Path(__file__).parents[2]

# Values for the parameters that have no default.
REQUIRED = {
    "beta": {"a": 2.0, "b": 5.0},
    "binomial": {"n": 10, "p": 0.3},
    "chisquare": {"df": 7.0},
    "gamma": {"shape": 2.5},
    "integers": {"low": 3, "high": 100},
    "standard_t": {"df": 5.0},
}
DISTRIBUTIONS = [
    (name, dtype)
    for name, schema in SCHEMAS.items()
    for dtype in schema.dtypes
    if not schema.is_op and not name.startswith("tensorflow_")
]


def sample(name, state, **options):
    return getattr(philox, name)(state, **REQUIRED.get(name, {}), **options)


def raw(array):
    """The bytes of any framework's array, in row-major order."""
    if hasattr(array, "is_cuda"):
        import torch

        array = array.detach().cpu().contiguous().flatten().view(torch.uint8).numpy()
    elif hasattr(array, "__cuda_array_interface__"):
        array = array.get()
    return np.ascontiguousarray(array).tobytes()


def run_python(*arguments):
    """Runs a new interpreter, which must succeed, and returns what it printed."""
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout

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
    "f": {"dfnum": 5.0, "dfden": 12.0},
    "gamma": {"shape": 2.5},
    "generalized_normal": {"p": 1.5},
    "geometric": {"p": 0.3},
    "hypergeometric": {"ngood": 50, "nbad": 60, "nsample": 55},
    "integers": {"low": 3, "high": 100},
    "loggamma": {"shape": 0.5},
    "logseries": {"p": 0.6},
    "negative_binomial": {"n": 5, "p": 0.3},
    "noncentral_chisquare": {"df": 5.0, "nonc": 3.0},
    "noncentral_f": {"dfnum": 5.0, "dfden": 12.0, "nonc": 3.0},
    "pareto": {"a": 3.0},
    "power": {"a": 3.0},
    "roots_of_unity": {"n": 3},
    "standard_t": {"df": 5.0},
    "triangular": {"left": -3.0, "mode": 0.5, "right": 8.0},
    "vonmises": {"mu": 1.0, "kappa": 4.0},
    "wald": {"mean": 3.0, "scale": 2.0},
    "weibull": {"a": 1.5},
    "zipf": {"a": 2.0},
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

"""Random numbers that are the same on every CPU and GPU, in any sharding.

    state = philox.seed(42)
    x = philox.normal(state, loc=0, scale=1, size=(7, 13), dtype="float32")
    philox.normal(state, out=shard, global_shape=(7, 13), origin=(3, 0))

A state is any array of three 64-bit words, on the host or a CUDA device. Every
distribution and op takes the keyword arguments of `philox.Options`.
"""

from pathlib import Path

from philox import _generated, compat
from philox._axes import permuted, shuffle
from philox._bit_generator import BitGenerator
from philox._check import check
from philox._core import built_with_cuda
from philox._generated import *  # noqa: F403
from philox._generator import Generator, default_rng
from philox._numpy_forms import (
    choice,
    integers,
    permutation,
    random,
    standard_cauchy,
    standard_exponential,
    standard_gamma,
    standard_normal,
)
from philox._state_io import from_text, load, save, to_text
from philox._states import entropy, fold_in, reserve, seed, skip, split
from philox._tokens import tokens_of
from philox._types import Options

__all__ = [
    "BitGenerator",
    "Generator",
    "Options",
    "built_with_cuda",
    "check",
    "choice",
    "compat",
    "default_rng",
    "entropy",
    "fold_in",
    "from_text",
    "get_include",
    "integers",
    "load",
    "permutation",
    "permuted",
    "random",
    "reserve",
    "save",
    "seed",
    "shuffle",
    "skip",
    "split",
    "standard_cauchy",
    "standard_exponential",
    "standard_gamma",
    "standard_normal",
    "to_text",
    "tokens_of",
]
__all__ += _generated.__all__


def get_include() -> str:
    """The folder to pass a compiler with -I, for `#include <philox/philox.h>`."""
    return str(Path(__file__).parent / "include")

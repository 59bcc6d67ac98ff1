"""Times direct calls from Python, beside NumPy, PyTorch and CuPy.

    python benchmarks/python_calls.py [--device cuda] [--out results.json]

The file is in Google Benchmark's format, with the names of benchmarks/rows.h.
"""

import argparse
import importlib
import json
import time
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from results import Row, to_json

import philox
import philox.torch

# Statements that fill an array with float32 normals, by who runs them.
# Plain "philox" fills a NumPy array on the CPU, and a PyTorch tensor on CUDA.
CPU = {
    "philox": "philox.normal(state, out=array, threads=1)",
    "philox into PyTorch": "philox.normal(tensor_state, out=tensor, threads=1)",
    "NumPy": "generator.standard_normal(out=array, dtype=np.float32)",
    "PyTorch": "tensor.normal_()",
}
# A fill this small takes one thread without being told to.
SMALL_CPU = {who: code.replace(", threads=1", "") for who, code in CPU.items()}
CUDA = {
    "philox": "philox.normal(tensor_state, out=tensor)",
    "philox into CuPy": "philox.normal(state, out=array)",
    "CuPy": "generator.standard_normal(out=array, dtype=np.float32)",
    "PyTorch": "tensor.normal_()",
}
# Elements, calls in a timed run, and statements.
ROWS = {
    "cpu": [(16, 10_000, SMALL_CPU), (1 << 25, 1, CPU)],
    "cuda": [(1024, 2_000, CUDA), (1 << 28, 10, CUDA)],
}
ROUNDS = 9


def variables(device: str, elements: int) -> dict[str, Any]:
    xp = importlib.import_module("cupy" if device == "cuda" else "numpy")
    return {
        "np": np,
        "philox": philox,
        "generator": xp.random.default_rng(0),
        "state": xp.asarray(philox.seed(0)),
        "array": xp.ones(elements, np.float32),
        "tensor_state": philox.torch.seed(0, device),
        "tensor": torch.ones(elements, device=device),
    }


def clock(device: str) -> Callable[[], float]:
    def after_the_work() -> float:
        torch.cuda.synchronize()
        return time.perf_counter()

    return after_the_work if device == "cuda" else time.perf_counter


def measure(device: str) -> Iterator[Row]:
    for elements, calls, statements in ROWS[device]:
        names = variables(device, elements)
        timers = [timeit.Timer(s, timer=clock(device), globals=names) for s in statements.values()]
        # In turns, so that a busy spell slows everyone.
        rounds = [[timer.timeit(calls) / calls for timer in timers] for _ in range(ROUNDS)]
        seconds = dict(zip(statements, np.min(rounds, axis=0).tolist(), strict=True))
        yield Row(device, "normal float32", "from Python", elements, 4 * elements, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--device", choices=ROWS, default="cpu")
    parser.add_argument("--out", type=Path, help="where to write the results as JSON")
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    rows = list(measure(arguments.device))
    for row in rows:
        for who, seconds in row.seconds.items():
            print(f"{row.elements:>9} {who:<20}{seconds * 1e6:10.2f} us{row.speed(who):9.2f} GB/s")
    if arguments.out:
        arguments.out.write_text(json.dumps(to_json(rows)))


if __name__ == "__main__":
    main()

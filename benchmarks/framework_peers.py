"""Times NumPy, PyTorch and JAX on the rows of our own benchmarks.

    python3 benchmarks/framework_peers.py ours.json... > peers.json

Each peer writes into an existing array where it can, with its fastest
generator. One that is not installed is left out.
"""

import importlib.util
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from results import Row, read_rows, to_json

Work = Callable[[], Any]


def numpy_work(row: Row) -> Work | None:
    import numpy as np

    if row.dtype in ("float16", "bfloat16") or "complex" in row.dtype:
        return None
    rng, n, p = np.random.Generator(np.random.SFC64(1)), row.elements, row.parameters
    x: Any = np.ones(n, row.dtype)
    dtype: Any = row.dtype
    first = next(iter(p.values()), 0.0)
    a: Any = np.full(n, first) if row.layout == "arrays" else first
    trials = np.asarray(a, np.int64)
    weights = np.full(n, 1 / n)
    calls: dict[str, Work] = {
        "bits": lambda: rng.bit_generator.random_raw(n // 2),
        "uniform": lambda: rng.random(out=x, dtype=dtype),
        "normal": lambda: rng.standard_normal(out=x, dtype=dtype),
        "integers": lambda: rng.integers(int(a), size=n, dtype=dtype),
        "bernoulli": lambda: rng.random(n, np.float32) < a,
        "bernoulli_bits": lambda: np.packbits(rng.random(8 * n, np.float32) < a),
        "exponential": lambda: rng.standard_exponential(out=x, dtype=dtype),
        "lognormal": lambda: rng.lognormal(size=n),
        "gumbel": lambda: rng.gumbel(size=n),
        "laplace": lambda: rng.laplace(size=n),
        "cauchy": lambda: rng.standard_cauchy(n),
        "gamma": lambda: rng.standard_gamma(a, out=x, dtype=dtype),
        "beta": lambda: rng.beta(a, p["b"], n),
        "chisquare": lambda: rng.chisquare(a, n),
        "standard_t": lambda: rng.standard_t(a, n),
        "poisson": lambda: rng.poisson(a, n),
        "binomial": lambda: rng.binomial(trials, p["p"], n),
        "permutation": lambda: rng.permutation(n),
        "dirichlet": lambda: rng.dirichlet([2.5] * 8, n // 8),
        "categorical": lambda: rng.choice(n, p=weights),
    }
    if row.name == "normal" and row.layout == "arrays":
        return lambda: rng.normal(a)
    if row.name not in calls and p and hasattr(rng, row.name):
        given = {key: int(each) if each == int(each) else each for key, each in p.items()}
        return lambda: getattr(rng, row.name)(**given, size=n)
    return calls.get(row.name)


def torch_work(row: Row) -> Work | None:
    import torch

    device, n, p = row.device, row.elements, row.parameters
    if device == "cuda" and not torch.cuda.is_available():
        return None
    torch.set_num_threads(1)
    dtype = getattr(torch, row.dtype.replace("uint32", "int32"))
    x = torch.ones(n, dtype=dtype, device=device)
    first = next(iter(p.values()), 0.0)
    a = torch.tensor(first, device=device, dtype=dtype if x.is_floating_point() else None)
    a = a.expand(n).contiguous() if row.layout == "arrays" else a.expand(n)
    second = torch.tensor(p.get("p", p.get("b", 0.0)), device=device).expand(n)
    law = torch.distributions
    rows = x.view(-1, min(n, 131072)) if row.name == "categorical" else x
    calls: dict[str, Work] = {
        "bits": x.random_,
        "uniform": x.uniform_,
        "normal": x.normal_,
        "integers": lambda: x.random_(int(first)),
        "bernoulli": lambda: x.bernoulli_(first),
        "exponential": x.exponential_,
        "lognormal": lambda: x.log_normal_(0, 1),
        "cauchy": x.cauchy_,
        "truncated_normal": lambda: torch.nn.init.trunc_normal_(
            x, a=p.get("low", -2), b=min(p.get("high", 2), 99)
        ),
        "gamma": lambda: torch._standard_gamma(a),
        "beta": lambda: law.Beta(a, second, validate_args=False).sample(),
        "chisquare": lambda: law.Chi2(a, validate_args=False).sample(),
        "standard_t": lambda: law.StudentT(a, validate_args=False).sample(),
        "poisson": lambda: torch.poisson(a),
        "binomial": lambda: torch.binomial(a, second),
        "geometric": lambda: x.geometric_(first),
        "permutation": lambda: torch.randperm(n, out=x),
        "dirichlet": lambda: torch._sample_dirichlet((a[:8] + 2.5).expand(n // 8, 8)),
        "categorical": lambda: torch.multinomial(rows.softmax(-1), 1),
        "dropout": lambda: torch.nn.functional.dropout(x, 0.1),
    }
    if row.name == "normal" and row.layout == "arrays":
        return lambda: torch.normal(a, 1.0, out=x)
    return calls.get(row.name)


def jax_work(row: Row) -> Work | None:
    import jax

    if jax.default_backend() != "gpu" or row.layout == "arrays" or "64" in row.dtype:
        return None
    r, shape, p, dtype = jax.random, (row.elements,), row.parameters, row.dtype
    calls: dict[str, Callable[[Any], Any]] = {
        "uniform": lambda key: r.uniform(key, shape, dtype),
        "normal": lambda key: r.normal(key, shape, dtype),
        "integers": lambda key: r.randint(key, shape, 0, int(p["high"])),
        "bernoulli": lambda key: r.bernoulli(key, p["p"], shape),
        "bernoulli_bits": lambda key: jax.numpy.packbits(
            r.bernoulli(key, p["p"], (8 * row.elements,))
        ),
        "exponential": lambda key: r.exponential(key, shape),
        "lognormal": lambda key: r.lognormal(key, shape=shape),
        "gumbel": lambda key: r.gumbel(key, shape),
        "laplace": lambda key: r.laplace(key, shape),
        "cauchy": lambda key: r.cauchy(key, shape),
        "truncated_normal": lambda key: r.truncated_normal(
            key, p.get("low", -2.0), p.get("high", 2.0), shape, dtype
        ),
        "logistic": lambda key: r.logistic(key, shape),
        "pareto": lambda key: r.pareto(key, p["a"], shape),
        "weibull": lambda key: r.weibull_min(key, 1.0, p["a"], shape),
        "triangular": lambda key: r.triangular(key, 0.0, 0.5, 1.0, shape),
        "rademacher": lambda key: r.rademacher(key, shape, dtype),
        "maxwell": lambda key: r.maxwell(key, shape),
        "wald": lambda key: r.wald(key, p["mean"] / p["scale"], shape) * p["scale"],
        "geometric": lambda key: r.geometric(key, p["p"], shape),
    }
    if row.name not in calls:
        return None
    compiled, key = jax.jit(calls[row.name]), r.key(1)
    return lambda: compiled(key)


def seconds_per_call(work: Work, wait: Callable[[Any], Any], gpu: bool) -> float:
    """The median of batches on a GPU and the best on a CPU, as for our own rows."""

    def batch(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            result = work()
        wait(result)
        return (time.perf_counter() - start) / calls

    batch(1)
    calls = max(1, min(1000, int((0.01 if gpu else 0.001) / batch(1))))
    times = [batch(calls) for _ in range(3 if gpu or calls == 1 else 9)]
    return statistics.median(times) if gpu else min(times)


def measure(row: Row) -> Iterator[tuple[str, float]]:
    gpu = row.device == "cuda"
    peers: list[tuple[str, str, Callable[[Row], Work | None], Callable[[Any], Any]]] = [
        ("PyTorch", "torch", torch_work, lambda x: gpu and x.view(-1)[0].item()),
        ("JAX", "jax", jax_work, lambda x: x.block_until_ready())
        if gpu
        else ("NumPy", "numpy", numpy_work, lambda _: None),
    ]
    for who, module, make_work, wait in peers:
        work = make_work(row) if importlib.util.find_spec(module) else None
        if work is not None:
            yield who, seconds_per_call(work, wait, gpu)


def main() -> None:
    rows = [
        row
        for row in read_rows(sys.argv[1:])
        if row.device in ("cpu", "cuda")
        and row.layout in ("contiguous", "arrays")
        and row.elements <= (2**30 if row.device == "cuda" else 2**25)
        and row.bytes <= 2**30
    ]
    for row in rows:
        row.seconds = dict(measure(row))
    json.dump(to_json(rows), sys.stdout)


if __name__ == "__main__":
    main()

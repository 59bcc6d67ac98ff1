"""Times the methods of philox.default_rng beside NumPy's, on one core.

    taskset -c 0 python benchmarks/generator.py [METHOD ...]

It prints how many times as fast ours is: for one value, for many, and for many with an array as
the first parameter.
"""

import sys
import timeit
from collections.abc import Iterator
from typing import Any

import numpy as np

import philox

MANY = 30_000
DISTRIBUTIONS: dict[str, tuple[float, ...]] = {
    "beta": (2.0, 5.0),
    "binomial": (40, 0.3),
    "chisquare": (7.0,),
    "exponential": (2.0,),
    "f": (5.0, 12.0),
    "gamma": (2.5,),
    "geometric": (0.3,),
    "gumbel": (1.0,),
    "hypergeometric": (500, 700, 300),
    "integers": (3, 1000),
    "laplace": (1.0,),
    "logistic": (1.0,),
    "lognormal": (1.0,),
    "logseries": (0.8,),
    "negative_binomial": (5.0, 0.3),
    "noncentral_chisquare": (5.0, 3.0),
    "noncentral_f": (5.0, 12.0, 3.0),
    "normal": (1.0,),
    "pareto": (3.0,),
    "poisson": (12.0,),
    "power": (3.0,),
    "random": (),
    "rayleigh": (2.0,),
    "standard_cauchy": (),
    "standard_exponential": (),
    "standard_normal": (),
    "standard_t": (5.0,),
    "triangular": (0.0, 2.0, 7.0),
    "uniform": (0.0, 3.0),
    "vonmises": (1.0, 4.0),
    "wald": (3.0, 2.0),
    "weibull": (1.5,),
    "zipf": (2.0,),
}
# A call with `size`, and the number of values in one draw.
OTHERS = {
    "choice(1000, size)": 1,
    "choice(1000, size, p=even)": 1,
    "dirichlet(five, size)": 5,
    "multinomial(20, five, size)": 5,
    "multivariate_hypergeometric([5, 10, 15, 20, 25], 30, size)": 5,
    "multivariate_normal(five, cov, size)": 5,
    "permutation(size or 10)": 1,
    "permuted(lines[: size or 1], axis=1)": 10,
    "shuffle(items[: size or 10])": 1,
}
NAMES = {
    "even": np.full(1000, 0.001),
    "five": np.full(5, 0.2),
    "cov": np.eye(5) + 0.5,
    "items": np.arange(MANY),
    "lines": np.zeros((MANY, 10)),
}


def cell(call: str, number: int, **names: Any) -> str:
    timers = [
        timeit.Timer(f"rng.{call}", globals={"rng": make(1), **NAMES, **names})
        for make in (philox.default_rng, np.random.default_rng)
    ]
    ours, theirs = np.min([[timer.timeit(number) for timer in timers] for _ in range(7)], axis=0)
    return f"{theirs / ours:.1f}"


def rows(wanted: list[str]) -> Iterator[list[str]]:
    for name, given in DISTRIBUTIONS.items():
        if name in wanted or not wanted:
            texts = [repr(each) for each in given]
            call = f"{name}({', '.join(texts)})"
            cells = [
                cell(call, 1000),
                cell(f"{name}({', '.join([*texts, f'size={MANY}'])})", 3),
                "",
            ]
            if given:
                with_array = f"{name}({', '.join(['first', *texts[1:]])})"
                cells[2] = cell(with_array, 3, first=np.full(MANY, given[0]))
            yield [f"`{call}`", *cells]
    for call, each in OTHERS.items():
        if call.partition("(")[0] in wanted or not wanted:
            yield [f"`{call}`", cell(call, 100, size=None), cell(call, 3, size=MANY // each), ""]


if __name__ == "__main__":
    print(f"| Method | One | {MANY} | With an array |\n|---|--:|--:|--:|")
    for row in rows(sys.argv[1:]):
        print(f"| {' | '.join(row)} |", flush=True)

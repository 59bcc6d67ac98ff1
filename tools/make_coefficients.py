"""Writes philox/math/coefficients.h. Needs mpmath and clang-format.

    python3 tools/make_coefficients.py | clang-format > philox/math/coefficients.h

The coefficients define the library's values: changing a fit changes the stream.
"""

import dataclasses
from collections.abc import Callable

import mpmath as mp

mp.mp.prec = 400

Function = Callable[[mp.mpf], mp.mpf]
LAWSON_ROUNDS = 12
SIGNIFICANT_BITS = {"float": 24, "double": 53}


@dataclasses.dataclass(frozen=True)
class Fit:
    """A polynomial p that minimizes max |weight * (p - target)| on [low, high].

    If there are `points`, only they count.
    """

    name: str
    comment: str
    target: Function
    weight: Function
    low: mp.mpf
    high: mp.mpf
    terms: dict[str, int]
    points: tuple[mp.mpf, ...] = ()


def rounded_fit(fit: Fit, type_name: str) -> tuple[list[mp.mpf], mp.mpf]:
    """Returns coefficients that the type can hold, and their worst error.

    Lawson's method: least squares, with more weight each round where the error
    was large. Coefficients are rounded one at a time, so that the later ones
    make up for the earlier ones' rounding.
    """
    terms = fit.terms[type_name]
    size = len(fit.points) or 12 * terms
    middle, radius = (fit.low + fit.high) / 2, (fit.high - fit.low) / 2
    grid = fit.points or [middle - radius * mp.cospi(mp.mpf(i + 0.5) / size) for i in range(size)]
    powers = [[x**n for x in grid] for n in range(2 * terms)]
    scale = [fit.weight(x) for x in grid]
    rest = [fit.target(x) for x in grid]
    emphasis = [mp.mpf(1)] * size
    coefficients: list[mp.mpf] = []
    for first in range(terms):
        free = range(first, terms)
        for _ in range(LAWSON_ROUNDS):
            weights = [e * s**2 for e, s in zip(emphasis, scale, strict=True)]
            moments = [mp.fdot(weights, power) for power in powers]
            weighted = [w * r for w, r in zip(weights, rest, strict=True)]
            solution = mp.lu_solve(
                [[moments[m + n] for n in free] for m in free],
                [mp.fdot(weighted, powers[m]) for m in free],
            )
            errors = [
                abs(scale[i] * (mp.fdot(solution, [powers[n][i] for n in free]) - r))
                for i, r in enumerate(rest)
            ]
            # The floor lets a point matter again after the next rounding.
            emphasis = [e * r for e, r in zip(emphasis, errors, strict=True)]
            top = max(emphasis)
            emphasis = [max(e / top, 1e-4) for e in emphasis]
        with mp.workprec(SIGNIFICANT_BITS[type_name]):
            coefficients.append(+solution[0])
        rest = [r - coefficients[-1] * p for r, p in zip(rest, powers[first], strict=True)]
    return coefficients, max(abs(s * r) for s, r in zip(scale, rest, strict=True))


def method(fit: Fit, type_name: str) -> str:
    coefficients, error = rounded_fit(fit, type_name)
    suffix = "f" if type_name == "float" else ""
    literals = []
    for coefficient in coefficients:
        digits, exponent = float(coefficient).hex().split("p")
        literals.append(f"{digits.rstrip('0').rstrip('.')}p{exponent}{suffix}")
    return f"""// Error 2^{float(mp.log(error, 2)):.1f}.
PHILOX_FORCE_INLINE static constexpr Array<{type_name}, {len(literals)}>
{type_name.title()}() {{ return {{{", ".join(literals)}}}; }}"""


def struct(fit: Fit) -> str:
    methods = "\n".join(method(fit, type_name) for type_name in fit.terms)
    return f"\n// {fit.comment}\nstruct {fit.name}Fit {{\n{methods}\n}};"


def quantile_ratio(w: mp.mpf) -> mp.mpf:
    x = mp.sqrt(-mp.expm1(-w))
    return mp.sqrt(2) * mp.erfinv(x) / (2 * x)


def scaled_normal_tail(t: mp.mpf) -> mp.mpf:
    z = 4 * (1 + t) / (1 - t)
    return mp.ncdf(-z) * mp.exp(z**2 / 2) * (z + 4)


def scaled_stirling_error(t: mp.mpf) -> mp.mpf:
    x = 1 / mp.sqrt(t)
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


def relative_fit(
    name: str, comment: str, target: Function, low: str, high: str, **terms: int
) -> Fit:
    return Fit(name, comment, target, lambda x: 1 / target(x), mp.mpf(low), mp.mpf(high), terms)


FITS = [
    Fit(
        "Log",
        "log(1 + f) = f + f^2 P(f) on [sqrt(1/2) - 1, sqrt(2) - 1]; relative error.",
        lambda f: (mp.log1p(f) - f) / f**2,
        lambda f: abs(f**2 / mp.log1p(f)),
        mp.sqrt(0.5) - 1,
        mp.sqrt(2) - 1,
        {"float": 8, "double": 20},
    ),
    Fit(
        "Sin",
        "sin(pi x / 2) = x P(x^2) on [-1, 1]; relative error.",
        lambda s: mp.sinpi(mp.sqrt(s) / 2) / mp.sqrt(s),
        lambda s: mp.sqrt(s) / mp.sinpi(mp.sqrt(s) / 2),
        mp.mpf(0),
        mp.mpf(1),
        {"float": 5, "double": 9},
    ),
    Fit(
        "Cos",
        "cos(pi x / 2) = P(x^2) on [-1, 1]; absolute error.",
        lambda s: mp.cospi(mp.sqrt(s) / 2),
        lambda s: mp.mpf(1),
        mp.mpf(0),
        mp.mpf(1),
        {"float": 5, "double": 9},
    ),
    Fit(
        "Exp2",
        "2^f = 1 + f P(f) on [-1/2, 1/2]; relative error.",
        lambda f: mp.expm1(f * mp.ln2) / f,
        lambda f: abs(f) / 2**f,
        mp.mpf(-0.5),
        mp.mpf(0.5),
        {"float": 6, "double": 11},
    ),
    relative_fit(
        "CentralQuantile",
        "The normal quantile of p is (4 p - 2) P(w - 3.125), where"
        " w = -log(4 p (1 - p)) is in [0, 6.25]; relative error.",
        lambda x: quantile_ratio(x + 3.125),
        "-3.125",
        "3.125",
        float=10,
        double=24,
    ),
    relative_fit(
        "TailQuantile",
        "The same with P(sqrt(w) - 4.375), for sqrt(w) in [2.5, 6.25].",
        lambda x: quantile_ratio((x + 4.375) ** 2),
        "-1.875",
        "1.875",
        float=12,
        double=30,
    ),
    relative_fit(
        "NormalTail",
        "The normal's mass above z in [0, 12] is exp(-z^2 / 2) P(t) / (z + 4), where"
        " t = (z - 4) / (z + 4); relative error.",
        scaled_normal_tail,
        "-1",
        "0.5",
        double=22,
    ),
    relative_fit(
        "Atan",
        "atan(x) = x P(x^2) on [-1, 1]; relative error.",
        lambda s: mp.atan(mp.sqrt(s)) / mp.sqrt(s),
        "0",
        "1",
        float=9,
        double=20,
    ),
    Fit(
        "Stirling",
        "log Gamma(x) = (x - 1/2) log x - x + log(2 pi) / 2 + P(1 / x^2) / x at the whole"
        " numbers x from 1; absolute error.",
        scaled_stirling_error,
        mp.sqrt,
        mp.mpf(0),
        mp.mpf(1),
        {"double": 9},
        tuple(mp.mpf(x) ** -2 for x in (*range(1, 100), *(2**e for e in range(7, 20)))),
    ),
]

HEADER = """\
// Minimax polynomials, lowest power first. Written by tools/make_coefficients.py.

#ifndef PHILOX_MATH_COEFFICIENTS_H_
#define PHILOX_MATH_COEFFICIENTS_H_

#include "philox/portability.h"

namespace philox::math {{
{structs}

}}  // namespace philox::math

#endif  // PHILOX_MATH_COEFFICIENTS_H_"""

if __name__ == "__main__":
    print(HEADER.format(structs="\n".join(map(struct, FITS))))

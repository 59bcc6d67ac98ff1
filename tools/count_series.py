"""Derives the series of philox/distributions/count_series.h. Needs sympy.

    python3 tools/count_series.py

A count is the integer nearest to a smooth variable whose cumulants are the count's
own less those of rounding (Sheppard's corrections). This inverts that variable's
Edgeworth series, in powers of e = 1 / sigma, which gives its Cornish-Fisher series.
"""

import math

import sympy as sp
from sympy.polys.rings import PolyElement as Polynomial

ORDER = 5  # Of e, in the quantile over sigma.
RING, Z, S, E = sp.ring("z,s,e", sp.QQ)


def truncated(p: Polynomial) -> Polynomial:
    return RING({powers: c for powers, c in p.items() if powers[2] <= ORDER})


def standard_cumulants() -> dict[int, Polynomial]:
    """Cumulant n over sigma^n, less a standard normal's."""
    cumulants = {}
    # Cumulant n over the variance. Each is p q d/dp of the last, and s = q - p.
    ratio = RING(1)
    for n in range(2, ORDER + 3):
        rounding = sp.QQ.from_sympy(sp.bernoulli(n) / n)
        cumulants[n] = truncated(ratio * E ** (n - 2) - rounding * E**n - int(n == 2))
        ratio = S * ratio - (1 - S**2) * ratio.diff(S) / 2
    return cumulants


def slope(p: Polynomial) -> Polynomial:
    """The derivative of p times the normal density, over that density."""
    return p.diff(Z) - Z * p


def edgeworth() -> Polynomial:
    """The distribution function less the normal's, over the normal density."""
    # Here z^n stands for (-d/dz)^n, and the sum is the exponential of `exponent`.
    exponent = sum(c * Z**n / math.factorial(n) for n, c in standard_cumulants().items())
    term, total = RING(1), RING(0)
    for k in range(1, ORDER + 1):
        term = truncated(term * exponent) / k
        total += term
    result = RING(0)
    for (n, s_power, e_power), c in total.items():
        derivative = RING((-1) ** n)
        for _ in range(n - 1):
            derivative = slope(derivative)
        result += c * S**s_power * E**e_power * derivative
    return result


def quantile() -> Polynomial:
    """The x with F(x) = Phi(z). Each turn adds the error at x, which gains an order."""
    difference, shift = edgeworth(), RING(0)
    for _ in range(ORDER):
        # F(z + shift) - Phi(z) over the density, by Taylor's series.
        error, derivative, power = difference, 1 + slope(difference), RING(1)
        for k in range(1, ORDER + 1):
            power = truncated(power * shift) / k
            error += truncated(derivative * power)
            derivative = slope(derivative)
        shift -= error
    return Z + shift


def main() -> None:
    z, _, e = RING.symbols
    series = sp.Poly(quantile().as_expr(), e)
    for order in range(ORDER + 1):
        factor, term = series.coeff_monomial(e**order).as_content_primitive()
        print(f"sigma^{1 - order} * {factor} * ({sp.collect(sp.expand(term), z)})")


if __name__ == "__main__":
    main()

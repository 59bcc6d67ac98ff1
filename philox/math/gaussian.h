// The standard normal's distribution function and its inverse.

#ifndef PHILOX_MATH_GAUSSIAN_H_
#define PHILOX_MATH_GAUSSIAN_H_

#include "philox/math/coefficients.h"
#include "philox/math/exp.h"
#include "philox/math/lanes.h"
#include "philox/math/log.h"
#include "philox/math/polynomial.h"
#include "philox/portability.h"

namespace philox::math {

// NormalQuantile with no branch. It holds where |z| is under 3.3, for all but a
// thousandth of the mass.
template <typename F>
PHILOX_FORCE_INLINE Trial<F> CentralQuantile(F below, F above) {
  const F w = Log<-1>(below * above);
  return {(below - above) * Polynomial<CentralQuantileFit>(w - 3.125f),
          w <= 6.25f};
}

// CentralQuantile(1 + x, 1 - x) in float, in half the time on a GPU. Its last
// bits differ between machines.
template <typename F>
PHILOX_FORCE_INLINE Trial<F> RoughQuantile(F x) {
  const F centred = Fma(RoughLog2(Fma(-x, x, 1)), -kLn2<float>, -3.125f);
  return {x * Polynomial<CentralQuantileFit, 2>(centred), centred <= 3.125f};
}

// The z with mass `below` / 2 below it and `above` / 2 above it, in the form of
// Giles, "Approximating the erfinv function" (2011). The arguments sum to 2,
// and are at least 2^-56; taking both keeps both tails accurate. Within 4 ULP
// of the larger of |z| and 1.
template <typename F>
PHILOX_FORCE_INLINE F NormalQuantile(F below, F above) {
  const auto [z, central] = CentralQuantile(below, above);
  if (!F::Any(!central)) return z;
  const F root = Sqrt(AtLeast(Log<-1>(below * above), 6.25f));
  return Select(central, z,
                (below - above) * Polynomial<TailQuantileFit>(root - 4.375f));
}

// The mass above `z`, which may be infinite. Within 8 ULP up to z = 12, and 0
// beyond, where it is under 2^-108.
template <typename F>
PHILOX_FORCE_INLINE F NormalTail(F z) {
  const auto near = Abs(z) <= 12;
  F tail = 0;
  if (F::Any(near)) {
    const F size = AtMost(Abs(z), 12);
    // exp(-z^2 / 2), with the square's rounding error put back.
    const F square = size * size;
    const F rough = ExpOfNegative(square * -0.5);
    const F bell = Fma(Fma(size, size, -square) * -0.5, rough, rough);
    // The fit is of the tail over that bell, which falls like 1 / z.
    const F ratio = Polynomial<NormalTailFit>((size - 4) / (size + 4));
    tail = Select(near, bell * ratio / (size + 4), 0);
  }
  return Select(z < 0, 1 - tail, tail);
}

}  // namespace philox::math

#endif  // PHILOX_MATH_GAUSSIAN_H_

// Sine, cosine and arctangent, where they need no range reduction.

#ifndef PHILOX_MATH_SINCOS_H_
#define PHILOX_MATH_SINCOS_H_

#include "philox/math/coefficients.h"
#include "philox/math/lanes.h"
#include "philox/math/polynomial.h"
#include "philox/portability.h"

namespace philox::math {

// sin(pi x / 2) for x in [-1, 1]. Within 3 ULP; the worst float is 2.72, at
// 0x1.ff9d6p-1.
template <typename F>
PHILOX_FORCE_INLINE F SinHalfPi(F x) {
  return x * Polynomial<SinFit>(x * x);
}

// cos(pi x / 2) for x in [-1, 1]. The error is absolute: within 3 ULP of a
// number just below 1.
template <typename F>
PHILOX_FORCE_INLINE F CosHalfPi(F x) {
  return Polynomial<CosFit>(x * x);
}

// For x in [-1, 1]. Within 3 ULP.
template <typename F>
PHILOX_FORCE_INLINE F Atan(F x) {
  return x * Polynomial<AtanFit>(x * x);
}

}  // namespace philox::math

#endif  // PHILOX_MATH_SINCOS_H_

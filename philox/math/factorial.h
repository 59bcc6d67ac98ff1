// Ratios of factorials, which keep their precision where the factorials are
// vast. For doubles.

#ifndef PHILOX_MATH_FACTORIAL_H_
#define PHILOX_MATH_FACTORIAL_H_

#include "philox/math/coefficients.h"
#include "philox/math/lanes.h"
#include "philox/math/log.h"
#include "philox/math/polynomial.h"
#include "philox/portability.h"

namespace philox::math {

// What Stirling's formula lacks of log Gamma(x), given 1 / x for a whole x of 1
// or more. Within 2^-52.
template <typename F>
PHILOX_FORCE_INLINE F StirlingError(F inverse) {
  return inverse * Polynomial<StirlingFit>(inverse * inverse);
}

// For a whole x of 1 or more.
template <typename X>
struct FactorialRatio {
  X x, inverse, error;

  PHILOX_FORCE_INLINE static FactorialRatio From(X x) {
    const X inverse = 1 / x;
    return {x, inverse, StirlingError(inverse)};
  }

  // log(Gamma(x + d) / Gamma(x)) - d (log x - 1), for a whole d above -x. The
  // term that is left out is the large one, and cancels in the caller's sum.
  // Within 2^-49 (1 + |d|) of it, or of its size if that is larger.
  template <typename F>
  PHILOX_FORCE_INLINE F ReducedLog(F d) const {
    const F end = d + x;
    return Fma(end - 0.5, Log(ReduceForLog1p(d * inverse, end * inverse)),
               StirlingError(1 / end) - error);
  }
};

}  // namespace philox::math

#endif  // PHILOX_MATH_FACTORIAL_H_

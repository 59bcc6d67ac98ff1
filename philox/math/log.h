// The natural logarithm.

#ifndef PHILOX_MATH_LOG_H_
#define PHILOX_MATH_LOG_H_

#include "philox/math/coefficients.h"
#include "philox/math/lanes.h"
#include "philox/math/polynomial.h"
#include "philox/portability.h"

namespace philox::math {

template <typename T>
inline constexpr T kLn2 = static_cast<T>(0x1.62e42fefa39efp-1);

// x = 2^e (1 + f), with 1 + f in [sqrt(1/2), sqrt(2)).
template <typename F>
struct LogArgument {
  F shifted_e;  // e * 2^kFractionBits, as it comes out of the bits.
  F f;
};

template <typename F>
PHILOX_FORCE_INLINE LogArgument<F> ReduceForLog(F x) {
  using Format = FormatOf<F>;
  constexpr auto kSqrtHalf = static_cast<typename Format::Bits>(
      Format::kSingle ? 0x3F3504F3 : 0x3FE6A09E00000000);
  const auto exponent = (ToBits(x) - kSqrtHalf) & ~Format::kFraction;
  return {SignedToFloat(exponent), FromBits(ToBits(x) - exponent) - 1};
}

// kScale * log(2^e (1 + f)) = kScale * (e log 2 + f (1 + f P(f))). kScale is
// plus or minus a power of two, so it moves into the constants for free.
template <int kScale = 1, typename F>
PHILOX_FORCE_INLINE F Log(const LogArgument<F>& x) {
  using T = typename F::Element;
  constexpr T kPerExponent = kScale * kLn2<T> * Format<T>::kEpsilon;
  return Fma(x.shifted_e, kPerExponent,
             x.f * Fma(x.f, Polynomial<LogFit, kScale>(x.f), kScale));
}

// kScale * log(x) for normal, finite x > 0. Within 2 ULP; the worst float is
// 1.95, at 0x1.c4c328p-1.
template <int kScale = 1, typename T, typename Isa>
PHILOX_FORCE_INLINE Lanes<T, Isa> Log(Lanes<T, Isa> x) {
  return Log<kScale>(ReduceForLog(x));
}

}  // namespace philox::math

#endif  // PHILOX_MATH_LOG_H_

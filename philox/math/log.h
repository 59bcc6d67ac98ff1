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

// For log(1 + x), where `sum` is 1 + x rounded. Near 0 it takes x itself,
// which has the bits that the sum lost.
template <typename F>
PHILOX_FORCE_INLINE LogArgument<F> ReduceForLog1p(F x, F sum) {
  const LogArgument<F> reduced = ReduceForLog(sum);
  return {reduced.shifted_e, Select(reduced.shifted_e == 0, x, reduced.f)};
}

// log(1 + x) for x > -1. Within 4 ULP.
template <typename F>
PHILOX_FORCE_INLINE F Log1p(F x) {
  return Log(ReduceForLog1p(x, x + 1));
}

// log(1 + x) - x for x > -1, with no cancellation near 0. Within 32 ULP.
template <typename F>
PHILOX_FORCE_INLINE F Log1pMinusX(F x) {
  using T = typename F::Element;
  const auto [shifted_e, f] = ReduceForLog1p(x, x + 1);
  return Fma(f * f, Polynomial<LogFit>(f),
             Fma(shifted_e, kLn2<T> * Format<T>::kEpsilon, f - x));
}

}  // namespace philox::math

#endif  // PHILOX_MATH_LOG_H_

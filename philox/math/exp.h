// Exponentials.

#ifndef PHILOX_MATH_EXP_H_
#define PHILOX_MATH_EXP_H_

#include "philox/math/coefficients.h"
#include "philox/math/lanes.h"
#include "philox/math/polynomial.h"
#include "philox/portability.h"

namespace philox::math {

template <typename T>
inline constexpr T kLog2E = static_cast<T>(0x1.71547652b82fep0);

// 2^(k + f) for |f| <= 1/2, where `rounded` is kRounder + k. The shift drops
// the rounder's own bits. The result must be a normal number.
template <typename F>
PHILOX_FORCE_INLINE F Exp2Parts(F rounded, F f) {
  return FromBits(ToBits(Fma(f, Polynomial<Exp2Fit>(f), 1)) +
                  (ToBits(rounded) << FormatOf<F>::kFractionBits));
}

// 2^x, where that is a normal number. Within 1.5 ULP.
template <typename F>
PHILOX_FORCE_INLINE F Exp2(F x) {
  constexpr auto kShift = kRounder<typename F::Element>;
  const F rounded = x + kShift;
  return Exp2Parts(rounded, x - (rounded - kShift));
}

// e^x for x in [-inf, 0], down through the subnormals. Within 1.5 ULP.
template <typename F>
PHILOX_FORCE_INLINE F ExpOfNegative(F x) {
  using T = typename F::Element;
  constexpr bool kSingle = Format<T>::kSingle;
  constexpr T kLog2ERest = kSingle ? 0x1.4ae0cp-26 : 0x1.777d0ffda0d24p-56;
  // Working 2^64 higher keeps the parts normal, and rounds a subnormal once.
  constexpr T kShift = kRounder<T> + 64;
  const F bounded = AtLeast(x, kSingle ? -110 : -750);
  const F rounded = Fma(bounded, kLog2E<T>, kShift);
  const F f =
      Fma(bounded, kLog2ERest, Fma(bounded, kLog2E<T>, kShift - rounded));
  return Exp2Parts(rounded, f) * T{0x1p-64};
}

}  // namespace philox::math

#endif  // PHILOX_MATH_EXP_H_

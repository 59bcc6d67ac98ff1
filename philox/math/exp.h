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

// x = (k + f) log 2, with |f| <= 1/2. `rounded` is k plus a `shift`, which is
// kRounder and any whole number.
template <typename F>
struct ExpArgument {
  F rounded, f;

  PHILOX_FORCE_INLINE ExpArgument(F x, F shift) {
    using T = typename F::Element;
    constexpr T kLog2ERest =
        Format<T>::kSingle ? 0x1.4ae0cp-26 : 0x1.777d0ffda0d24p-56;
    rounded = Fma(x, kLog2E<T>, shift);
    f = Fma(x, kLog2ERest, Fma(x, kLog2E<T>, shift - rounded));
  }
};

// Past these, e^x is 0, or is not finite.
template <typename T>
inline constexpr T kLeastExponent = sizeof(T) == 4 ? -110 : -750;
template <typename T>
inline constexpr T kMostExponent = sizeof(T) == 4 ? 89 : 710;

// e^x for x in [-inf, 0], down through the subnormals. Within 1.5 ULP.
template <typename F>
PHILOX_FORCE_INLINE F ExpOfNegative(F x) {
  using T = typename F::Element;
  // Working 2^64 higher keeps the parts normal, and rounds a subnormal once.
  const ExpArgument<F> parts(AtLeast(x, kLeastExponent<T>), kRounder<T> + 64);
  return Exp2Parts(parts.rounded, parts.f) * T{0x1p-64};
}

// The same for any x but NaN. It saturates at the largest finite value.
template <typename F>
PHILOX_FORCE_INLINE F Exp(F x) {
  using T = typename F::Element;
  const ExpArgument<F> parts(
      AtMost(AtLeast(x, kLeastExponent<T>), kMostExponent<T>),
      Select(x > 0, F(kRounder<T> - 64), kRounder<T> + 64));
  return AtMost(Exp2Parts(parts.rounded, parts.f) *
                    Select(x > 0, F(T{0x1p64}), T{0x1p-64}),
                Format<T>::kLargest);
}

template <typename F>
struct ExpAndExpm1 {
  F exp;    // Of the larger of x and -80. Within 2 ULP, and may be infinite.
  F expm1;  // e^x - 1, saturated. Within 8 ULP, or 32 for a double.
};

// For any x but NaN.
template <typename F>
PHILOX_FORCE_INLINE ExpAndExpm1<F> ExpWithExpm1(F x) {
  using T = typename F::Element;
  const ExpArgument<F> parts(AtMost(AtLeast(x, -80), kMostExponent<T>),
                             kRounder<T> + (Format<T>::kBias - 1));
  // 2^(k - 1), which is finite even where 2^k is not.
  const F half = FromBits(ToBits(parts.rounded) << Format<T>::kFractionBits);
  const F rise = parts.f * Polynomial<Exp2Fit>(parts.f);
  return {Fma(half, rise, half) * 2,
          AtMost(Fma(half, rise, half - 0.5f) * 2, Format<T>::kLargest)};
}

template <typename F>
PHILOX_FORCE_INLINE F Expm1(F x) {
  return ExpWithExpm1(x).expm1;
}

}  // namespace philox::math

#endif  // PHILOX_MATH_EXP_H_

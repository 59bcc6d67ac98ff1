// Random words as floats of the same width on the unit interval.

#ifndef PHILOX_MATH_UNIT_INTERVAL_H_
#define PHILOX_MATH_UNIT_INTERVAL_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"

namespace philox::math {

// [0, 1): the top 24 or 53 bits.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float UnitBelowOne(U word) {
  using Format = FormatOf<U>;
  const U top = word >> (Format::kSingle ? 8 : 11);
#ifdef __CUDA_ARCH__
  // Read as a float, those bits count the tiniest one. That spares the
  // conversion on a GPU, where subnormals are not slow.
  return FromBits(top) * (Format::kSingle ? 0x1p125 : 0x1p1021);
#else
  return SignedToFloat(top) * (Format::kEpsilon / 2);
#endif
}

// (0, 1]: (word + 1/2) / 2^32 rounded, or the top 53 bits plus one over 2^53.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float UnitAboveZero(U word) {
  if constexpr (FormatOf<U>::kSingle) {
    return Fma(ToFloat(word), 0x1p-32f, 0x1p-33f);
  } else {
    return Fma(SignedToFloat(word >> 11), 0x1p-53, 0x1p-53);
  }
}

// (0, 1), in steps of 2^-32 or 2^-52 near zero. Its logarithm is finite and
// negative.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float UnitOpen(U word) {
  if constexpr (FormatOf<U>::kSingle) {
    // The factor is one ULP under 2^-32, which keeps the top below 1.
    return Fma(ToFloat(word), 0x1.fffffep-33f, 0x1p-33f);
  } else {
    // (1 + m / 2^52) - (1 - 2^-53) = (m + 1/2) / 2^52, exactly.
    return FromBits(word >> 12 | FormatOf<U>::kOne) - 0x1.fffffffffffffp-1;
  }
}

// [-1, 1]: word / 2^31 as a signed integer, rounded, or from the top 52
// bits. The lowest bit is left for the caller; in float it only picks one of
// two interleaved grids.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float UnitSigned(U word) {
  if constexpr (FormatOf<U>::kSingle) {
    return SignedToFloat(word) * 0x1p-31f;
  } else {
    constexpr uint64_t kTwo = 0x4000000000000000;
    return FromBits(word >> 12 | kTwo) - 3;
  }
}

}  // namespace philox::math

#endif  // PHILOX_MATH_UNIT_INTERVAL_H_

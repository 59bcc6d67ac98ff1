// Rounding from float to the 16-bit floats.

#ifndef PHILOX_MATH_FLOAT16_H_
#define PHILOX_MATH_FLOAT16_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox::math {

// The bits of the finite H nearest to `x`, ties to even, in the low half of
// each lane. `x` is not NaN.
template <typename H, typename F>
PHILOX_FORCE_INLINE typename F::Unsigned RoundToFloat16(F x) {
  using U = typename F::Unsigned;
  const U sign = ToBits(x) >> 16 & 0x8000;
  const F magnitude = AtMost(Abs(x), H::kLargest);
  if constexpr (internal::kIsSame<H, Half>) {
    // A float 2^13 times as large has the half's ULP, so a sum with it rounds
    // once, subnormals included, and its low bits count ULPs of the half.
    const U binade = ToBits(AtLeast(magnitude, 0x1p-14f)) & 0x7F800000;
    const U shifter = binade + (13 << 23);
    const U steps = ToBits(magnitude + FromBits(shifter)) - shifter;
    return sign | ((binade >> 13) - ((127 - 14) << 10) + steps);
  } else {
    const U bits = ToBits(magnitude);
    return sign | (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
  }
}

// The same as IEEE rounds: what is too large becomes infinite, and NaN 0x7FFF.
template <typename H, typename F>
PHILOX_FORCE_INLINE typename F::Unsigned RoundOrOverflowToFloat16(F x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  uint16_t bits;
  if constexpr (internal::kIsSame<H, Half>) {
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x.raw));
  } else {
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x.raw));
  }
  return bits;
#else
  constexpr float kOverflow = internal::kIsSame<H, Half> ? 65520 : 0x1.ffp127f;
  const auto infinity = (ToBits(x) >> 16 & 0x8000) | H::kInfinity;
  return Select(Abs(x) < kOverflow, RoundToFloat16<H>(x),
                Select(Abs(x) >= kOverflow, infinity, 0x7FFF));
#endif
}

// RoundToFloat16 of two at once, which newer GPUs do in one instruction.
template <typename H>
PHILOX_FORCE_INLINE Array<H, 2> RoundPairToFloat16(Exact<float> a,
                                                   Exact<float> b) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 && __CUDACC_VER_MAJOR__ >= 13
  uint32_t bits;
  if constexpr (internal::kIsSame<H, Half>) {
    asm("cvt.rn.satfinite.f16x2.f32 %0, %2, %1;"
        : "=r"(bits)
        : "f"(a.raw), "f"(b.raw));
  } else {
    asm("cvt.rn.satfinite.bf16x2.f32 %0, %2, %1;"
        : "=r"(bits)
        : "f"(a.raw), "f"(b.raw));
  }
  return internal::BitCast<Array<H, 2>>(bits);
#else
  return {H{static_cast<uint16_t>(RoundToFloat16<H>(a).raw)},
          H{static_cast<uint16_t>(RoundToFloat16<H>(b).raw)}};
#endif
}

// The value of a T, from its bits in lanes as wide as RealOf<T>.
template <typename T, typename U>
PHILOX_FORCE_INLINE typename U::Float RealFromBits(U bits) {
  if constexpr (internal::kIsFloat16<T>) {
    return T::Widen(bits);
  } else {
    return FromBits(bits);
  }
}

// The greatest finite H that is at most `x`, if there is one.
template <typename H, typename F>
PHILOX_FORCE_INLINE F FloorToFloat16(F x) {
  const auto bits = RoundToFloat16<H>(x);
  const F nearest = H::Widen(bits);
  const auto below = Select(nearest > 0, bits - 1, (bits | 0x8000) + 1);
  return Select(nearest <= x, nearest, H::Widen(below));
}

// The least that is at least `x`. A zero comes out as -0.
template <typename H, typename F>
PHILOX_FORCE_INLINE F CeilToFloat16(F x) {
  return -FloorToFloat16<H>(0 - x);
}

}  // namespace philox::math

#endif  // PHILOX_MATH_FLOAT16_H_

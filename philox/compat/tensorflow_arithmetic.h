// How TensorFlow turns words into floats, and scales them.

#ifndef PHILOX_COMPAT_TENSORFLOW_ARITHMETIC_H_
#define PHILOX_COMPAT_TENSORFLOW_ARITHMETIC_H_

#include "philox/compat/box_muller.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox::internal::tensorflow {

// [0, 1), from the low bits of `word`: as many as Value's fraction has. A
// double reads its two words in the other order.
template <typename Value>
struct Unit {
  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float From(U word) {
    using Format = math::FormatOf<U>;
    if constexpr (kIsFloat16<Value>) {
      word = word << (Format::kFractionBits - Value::kFractionBits);
    } else if constexpr (!Format::kSingle) {
      word = word << 32 | word >> 32;
    }
    return math::FromBits((word & Format::kFraction) | Format::kOne) - 1;
  }
};

struct NormalPair {
  template <typename U>
  PHILOX_FORCE_INLINE static Array<typename U::Float, 2> From(U radius_word,
                                                              U angle_word) {
    using F = typename U::Float;
    using T = typename F::Element;
    // TensorFlow multiplies in double, and then rounds to T.
    constexpr double kTwoPi = 0x1.921fb54442d18p2;
    constexpr T kHigh = static_cast<T>(kTwoPi);
    constexpr T kLow = static_cast<T>(kTwoPi - kHigh);
    const F turns = Unit<T>::From(angle_word);
    return PeerBoxMuller(
        AtLeast(Unit<T>::From(radius_word), static_cast<T>(1e-7)),
        Fma(turns, kHigh, turns * kLow), QuarterTurnsPerRadian<T>());
  }
};

// `x` rounded to Value, but still in its own type.
template <typename Value, typename F>
PHILOX_FORCE_INLINE F RoundedTo(F x) {
  if constexpr (kIsSame<Value, Half>) {
    const auto bits = math::RoundToFloat16<Value>(x);
    // The product moves the exponent's bias, subnormals included.
    return math::FlipSign(math::FromBits((bits & 0x7FFF) << 13) * 0x1p112f,
                          bits << 16);
  } else if constexpr (kIsSame<Value, BFloat16>) {
    return math::FromBits(math::RoundToFloat16<Value>(x) << 16);
  } else {
    return x;
  }
}

// x * scale + offset. Each operand and each result is a tensor of Value, so
// each is rounded; the last rounding is left to the store.
template <typename Value, typename X, typename KindType>
struct Scaling {
  using Kind = KindType;
  X scale, offset;

  PHILOX_FORCE_INLINE static Scaling Of(X scale, X offset) {
    return {RoundedTo<Value>(scale), RoundedTo<Value>(offset)};
  }

  template <typename F>
  PHILOX_FORCE_INLINE F Transform(F x) const {
    return RoundedTo<Value>(RoundedTo<Value>(x) * scale) + offset;
  }
};

template <typename Value, typename X>
PHILOX_FORCE_INLINE typename X::Mask Fits(X x) {
  return Abs(x) <= kLargestOf<Value>;
}

}  // namespace philox::internal::tensorflow

#endif  // PHILOX_COMPAT_TENSORFLOW_ARITHMETIC_H_

// Numbers whose arithmetic gives the same bits on every machine.
//
// All of the library's math is written once, as templates over Lanes<T, Isa>:
// one T in scalar code and CUDA, or a SIMD vector of them. Every operator is
// one correctly rounded step, and `a * b + c` is never fused: write Fma.
//
//   template <typename F>
//   PHILOX_FORCE_INLINE F Hypot(F x, F y) { return Sqrt(Fma(x, x, y * y)); }
//
//   float h = Hypot<philox::math::Exact<float>>(3.0f, 4.0f).raw;

#ifndef PHILOX_MATH_LANES_H_
#define PHILOX_MATH_LANES_H_

#include "philox/math/scalar_isa.h"
#include "philox/portability.h"

namespace philox::math {

template <typename T, typename Isa>
struct Lanes;

// One lane.
template <typename T>
using Exact = Lanes<T, ScalarIsa>;

// T is float, double, or an integer of 32 or 64 bits.
template <typename T, typename Isa>
struct Lanes {
  using Element = T;
  using Raw = typename Isa::template Vector<T>;
  // Has &&, || and !. Lanes of one width share it.
  using Mask = typename Isa::template Mask<internal::UnsignedLike<T>>;
  template <typename Other>
  using With = Lanes<Other, Isa>;
  using Unsigned = With<internal::UnsignedLike<T>>;
  using Signed = With<internal::SignedLike<T>>;
  using Float = With<internal::FloatLike<T>>;

  static constexpr bool kIsScalar = internal::kIsSame<Isa, ScalarIsa>;
  // Whether ConvertTo can change the width. On a CPU's vectors it cannot, since
  // that would change the number of lanes; ToDouble and NarrowTo can.
  static constexpr bool kMixesWidths = Isa::kMixesWidths;

  Raw raw;

  Lanes() = default;
  // NOLINTBEGIN(google-explicit-constructor): scalars mix freely with lanes.
  PHILOX_FORCE_INLINE constexpr Lanes(T value) : raw(Isa::Broadcast(value)) {}
  template <typename Other,
            typename = internal::EnableIf<internal::kIsSame<Other, ScalarIsa>>>
  PHILOX_FORCE_INLINE Lanes(Lanes<T, Other> value) : Lanes(value.raw) {}
  // NOLINTEND(google-explicit-constructor)

  PHILOX_FORCE_INLINE static Lanes Of(const Raw& raw) {
    Lanes lanes;
    lanes.raw = raw;
    return lanes;
  }

  PHILOX_FORCE_INLINE static bool Any(const Mask& mask) {
    return Isa::Any(mask);
  }

  // The same bits as another type of this width.
  template <typename To>
  PHILOX_FORCE_INLINE With<To> As() const {
    return With<To>::Of(Isa::template Reinterpret<To>(raw));
  }
  // The nearest float to an integer, or a float truncated to a signed integer
  // that it fits.
  template <typename To>
  PHILOX_FORCE_INLINE With<To> ConvertTo() const {
    return With<To>::Of(Isa::template Convert<To>(raw));
  }

  // Floats, and integers that wrap.
  PHILOX_FORCE_INLINE friend Lanes operator+(Lanes a, Lanes b) {
    return Of(Isa::Add(a.raw, b.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes operator-(Lanes a, Lanes b) {
    return Of(Isa::Sub(a.raw, b.raw));
  }

  // Floats.
  PHILOX_FORCE_INLINE friend Lanes operator-(Lanes a) {
    return Of(Isa::Negate(a.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes operator*(Lanes a, Lanes b) {
    return Of(Isa::Mul(a.raw, b.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes operator/(Lanes a, Lanes b) {
    return Of(Isa::Div(a.raw, b.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes Fma(Lanes a, Lanes b, Lanes c) {
    return Of(Isa::Fma(a.raw, b.raw, c.raw));
  }
  // For finite a >= 2^-100. Zero is outside the domain.
  PHILOX_FORCE_INLINE friend Lanes Sqrt(Lanes a) {
    return Of(Isa::Sqrt(a.raw));
  }
  // The one operation that differs between machines, so no value may depend on
  // it. Within 2^-22 times the larger of 1 and the result. For floats, if
  // kMixesWidths.
  PHILOX_FORCE_INLINE friend Lanes RoughLog2(Lanes a) {
    return Of(Isa::RoughLog2(a.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes Abs(Lanes a) { return Of(Isa::Abs(a.raw)); }
  // `x` limited by a bound. Machines disagree on NaN and on the order of the
  // zeros, so neither argument is NaN, and a zero bound has the sign that
  // makes every machine return a zero `x`: AtMost(x, +0), AtLeast(x, -0).
  PHILOX_FORCE_INLINE friend Lanes AtMost(Lanes x, Lanes bound) {
    return Of(Isa::Min(bound.raw, x.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes AtLeast(Lanes x, Lanes bound) {
    return Of(Isa::Max(bound.raw, x.raw));
  }

  // Unsigned integers.
  PHILOX_FORCE_INLINE friend Lanes operator&(Lanes a, Lanes b) {
    return Of(Isa::And(a.raw, b.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes operator|(Lanes a, Lanes b) {
    return Of(Isa::Or(a.raw, b.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes operator^(Lanes a, Lanes b) {
    return Of(Isa::Xor(a.raw, b.raw));
  }
  PHILOX_FORCE_INLINE friend Lanes operator<<(Lanes a, int bits) {
    return Of(Isa::ShiftLeft(a.raw, bits));
  }
  PHILOX_FORCE_INLINE friend Lanes operator>>(Lanes a, int bits) {
    return Of(Isa::ShiftRight(a.raw, bits));
  }
  // No CPU has it for vectors, so it costs a division for each lane.
  PHILOX_FORCE_INLINE friend Lanes operator%(Lanes a, Lanes b) {
    return Of(Isa::Remainder(a.raw, b.raw));
  }
  // The 64-bit product of the low halves of 64-bit lanes.
  PHILOX_FORCE_INLINE friend Lanes MulLowHalves(Lanes a, Lanes b) {
    return Of(Isa::MulLowHalves(a.raw, b.raw));
  }

  PHILOX_FORCE_INLINE friend Mask operator<(Lanes a, Lanes b) {
    return Isa::Less(a.raw, b.raw);
  }
  PHILOX_FORCE_INLINE friend Mask operator<=(Lanes a, Lanes b) {
    return Isa::LessEqual(a.raw, b.raw);
  }
  PHILOX_FORCE_INLINE friend Mask operator==(Lanes a, Lanes b) {
    return Isa::Equal(a.raw, b.raw);
  }
  PHILOX_FORCE_INLINE friend Mask operator>(Lanes a, Lanes b) { return b < a; }
  PHILOX_FORCE_INLINE friend Mask operator>=(Lanes a, Lanes b) {
    return b <= a;
  }
  PHILOX_FORCE_INLINE friend Mask operator!=(Lanes a, Lanes b) {
    return !(a == b);
  }
  PHILOX_FORCE_INLINE friend Lanes Select(Mask mask, Lanes a, Lanes b) {
    return Of(Isa::Select(mask, a.raw, b.raw));
  }
};

// A result that may hold in only some lanes.
template <typename V>
struct Trial {
  V value;
  typename V::Mask accepted;

  PHILOX_FORCE_INLINE friend Trial Select(typename V::Mask mask, const Trial& a,
                                          const Trial& b) {
    return {Select(mask, a.value, b.value),
            (mask && a.accepted) || (!mask && b.accepted)};
  }
};

// The lanes, in their order.
template <typename T, typename Isa>
PHILOX_FORCE_INLINE auto ToArray(const Lanes<T, Isa>& x) {
  return internal::BitCast<Array<T, sizeof(x.raw) / sizeof(T)>>(x.raw);
}

// As many doubles as `x` has floats or doubles.
template <typename T, typename Isa>
PHILOX_FORCE_INLINE auto ToDouble(Lanes<T, Isa> x) {
  if constexpr (sizeof(T) == 8) {
    return x;
  } else if constexpr (Isa::kMixesWidths) {
    return x.template ConvertTo<double>();
  } else {
    return Lanes<double, typename Isa::Wider>::Of(Isa::Widen(x.raw));
  }
}

// The way back from ToDouble of an X, with rounding.
template <typename X, typename Isa>
PHILOX_FORCE_INLINE X NarrowTo(Lanes<double, Isa> x) {
  if constexpr (sizeof(typename X::Element) == 8) {
    return x;
  } else if constexpr (Isa::kMixesWidths) {
    return x.template ConvertTo<float>();
  } else {
    return X::Of(Isa::Narrow(x.raw));
  }
}

template <typename F>
PHILOX_FORCE_INLINE typename F::Unsigned ToBits(F x) {
  return x.template As<typename F::Unsigned::Element>();
}

template <typename U>
PHILOX_FORCE_INLINE typename U::Float FromBits(U bits) {
  return bits.template As<typename U::Float::Element>();
}

// The nearest float of the same width.
template <typename I>
PHILOX_FORCE_INLINE typename I::Float ToFloat(I integer) {
  return integer.template ConvertTo<typename I::Float::Element>();
}

// The same, for bits read as a two's complement integer.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float SignedToFloat(U bits) {
  return ToFloat(bits.template As<typename U::Signed::Element>());
}

// The layout and limits of IEEE binary32 and binary64.
template <typename T>
struct Format {
  static_assert(internal::kIsFloat<T>);
  using Bits = internal::UnsignedLike<T>;
  static constexpr bool kSingle = sizeof(T) == 4;
  static constexpr int kFractionBits = kSingle ? 23 : 52;
  static constexpr int kBias = kSingle ? 127 : 1023;
  static constexpr Bits kSign = Bits{1} << (8 * sizeof(T) - 1);
  static constexpr Bits kFraction = (Bits{1} << kFractionBits) - 1;
  static constexpr Bits kOne = Bits{kBias} << kFractionBits;
  static constexpr Bits kInfinity = ~kSign & ~kFraction;
  static constexpr T kEpsilon = kSingle ? 0x1p-23 : 0x1p-52;
  static constexpr T kTiniest = kSingle ? 0x1p-149 : 0x1p-1074;
  static constexpr T kSmallestNormal = kSingle ? 0x1p-126 : 0x1p-1022;
  static constexpr T kLargest =
      kSingle ? 0x1.fffffep127 : 0x1.fffffffffffffp1023;
};

template <typename L>
using FormatOf = Format<typename L::Float::Element>;

template <typename F>
PHILOX_FORCE_INLINE F Infinity() {
  return FromBits(typename F::Unsigned(FormatOf<F>::kInfinity + 0));
}

// `x`, negated where the top bit of `word` is set.
template <typename F>
PHILOX_FORCE_INLINE F FlipSign(F x, typename F::Unsigned word) {
  return FromBits(ToBits(x) ^ (word & FormatOf<F>::kSign));
}

// Adding this to a float under 2^22 or 2^51 in size rounds it to an integer,
// which is then in the low bits of the sum.
template <typename T>
inline constexpr T kRounder = T{1.5} / Format<T>::kEpsilon;

// That integer, in two's complement.
template <typename F>
PHILOX_FORCE_INLINE typename F::Unsigned IntegerIn(F rounder_sum) {
  using Format = FormatOf<F>;
  constexpr auto kRounderBits = static_cast<typename Format::Bits>(
      Format::kSingle ? 0x4B400000 : 0x4338000000000000);
  return ToBits(rounder_sum) - kRounderBits;
}

// Sqrt for any finite x >= 0, correctly rounded too.
template <typename F>
PHILOX_FORCE_INLINE F SqrtOfAny(F x) {
  using Format = FormatOf<F>;
  // x is m 4^e. These are 2^e and 2^-e.
  const auto half = (ToBits(Abs(x)) + Format::kOne) >> 1 & ~Format::kFraction;
  const F inverse = FromBits(2 * Format::kOne - half);
  return Select(
      x > 0, Sqrt(AtLeast(x * inverse * inverse, 0x1p-100f)) * FromBits(half),
      0);
}

// The nearest whole number to `x`, which is under 2^22 or 2^51 in size.
template <typename F>
PHILOX_FORCE_INLINE F Round(F x) {
  constexpr auto kShift = kRounder<typename F::Element>;
  return x + kShift - kShift;
}

// The greatest whole number up to such an `x`.
template <typename F>
PHILOX_FORCE_INLINE F Floor(F x) {
  const F nearest = Round(x);
  return Select(nearest > x, nearest - 1, nearest);
}

// The whole part of `x`, which must fit the signed integer of its width, in
// two's complement.
template <typename F>
PHILOX_FORCE_INLINE typename F::Unsigned Truncate(F x) {
  return x.template ConvertTo<typename F::Signed::Element>()
      .template As<typename F::Unsigned::Element>();
}

// `x` limited to [low, high], with a zero of the same sign on every machine.
template <typename F, typename X>
PHILOX_FORCE_INLINE F Clamp(F x, X low, X high) {
  return AtLeast(AtMost(x, high + 0), -(0 - low));
}

// The greatest float below finite `x`.
template <typename F>
PHILOX_FORCE_INLINE F NextBelow(F x) {
  const auto bits = ToBits(x);
  return FromBits(Select(x > 0, bits - 1, (bits | FormatOf<F>::kSign) + 1));
}

}  // namespace philox::math

#endif  // PHILOX_MATH_LANES_H_

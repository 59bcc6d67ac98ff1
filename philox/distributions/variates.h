// Standard variates, for samplers to build on. Each is made from random words,
// as floats of the words' width.

#ifndef PHILOX_DISTRIBUTIONS_VARIATES_H_
#define PHILOX_DISTRIBUTIONS_VARIATES_H_

#include "philox/math/gaussian.h"
#include "philox/math/lanes.h"
#include "philox/math/log.h"
#include "philox/math/sincos.h"
#include "philox/math/unit_interval.h"
#include "philox/portability.h"

namespace philox::variates {

// Uniform on [0, 1), from 24 or 53 bits.
struct Uniform {
  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float From(U word) {
    return math::UnitBelowOne(word);
  }
};

// Uniform on (-1, 1), and finely resolved near 0, which it never is.
struct SignedUniform {
  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float From(U word) {
    return math::FlipSign(math::UnitOpen(word << 1), word);
  }
};

// Exponential with mean 1: -log u. It is never 0.
struct Exponential {
  // No variate is larger.
  template <typename T>
  static constexpr T kReach = sizeof(T) == 4 ? 24 : 38;

  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float From(U word) {
    return math::Log<-1>(math::UnitOpen(word));
  }
};

// The same, resolved as finely near 0 as in its tail. A float cannot hold a
// uniform's distance from 1, but the word read as a negative number is that.
struct FineExponential {
  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float From(U word) {
    if constexpr (math::FormatOf<U>::kSingle) {
      return math::Log<-1>(math::ReduceForLog1p(
          Fma(math::SignedToFloat(word), 0x1p-32f, 0x1p-33f),
          math::UnitAboveZero(word)));
    } else {
      return Exponential::From(word);
    }
  }
};

// Two standard normals by Box-Muller: r (cos a, sin a), with r = sqrt(-2 log
// u). The angle lies in [-pi/2, pi/2], and a sign on r reaches the other half
// of the circle. Each value is within 5 ULP of r.
struct NormalPair {
  // No variate is larger.
  template <typename T>
  static constexpr T kReach = static_cast<T>(sizeof(T) == 4 ? 6.77 : 8.58);

  template <typename U>
  PHILOX_FORCE_INLINE static Array<typename U::Float, 2> From(U radius_word,
                                                              U angle_word) {
    const auto size = Sqrt(math::Log<-2>(math::UnitOpen(radius_word)));
    // The angle word's lowest bit becomes the sign, in one shift-and-add.
    constexpr int kToSign = 8 * sizeof(typename U::Element) - 1;
    const auto radius =
        math::FromBits(math::ToBits(size) + (angle_word << kToSign));
    const auto angle = math::UnitSigned(angle_word);
    return {radius * math::CosHalfPi(angle), radius * math::SinHalfPi(angle)};
  }
};

// One standard normal by inversion, for samplers that retry slot by slot. The
// word's top bit is the sign, and the result is never 0. The fast form has no
// branch, and fails in the far tails.
template <bool kFast, typename U>
PHILOX_FORCE_INLINE math::Trial<typename U::Float> TryNormal(U word) {
  const auto tails = math::UnitOpen(word << 1);
  if constexpr (kFast) {
    const auto [z, central] = math::CentralQuantile(2 - tails, tails);
    return {math::FlipSign(z, word), central};
  } else {
    return {math::FlipSign(math::NormalQuantile(2 - tails, tails), word), true};
  }
}

}  // namespace philox::variates

#endif  // PHILOX_DISTRIBUTIONS_VARIATES_H_

#ifndef PHILOX_DISTRIBUTIONS_CAUCHY_H_
#define PHILOX_DISTRIBUTIONS_CAUCHY_H_

#include "philox/distributions/location_scale.h"
#include "philox/math/sincos.h"
#include "philox/math/unit_interval.h"

namespace philox {
namespace variates {

struct Cauchy {
  static constexpr const char* kName = "cauchy";
  static constexpr const char* kDoc =
      "Cauchy with median `loc` and half width `scale`.";
  template <typename T>
  static constexpr T kReach = sizeof(T) == 4 ? 0x1p33 : 0x1p53;

  template <typename U>
  PHILOX_FORCE_INLINE static auto From(U word) {
    // cot(pi u / 2) as a ratio of sines, which are accurate near their zeros.
    const auto u = math::UnitOpen(word << 1);
    return math::FlipSign(math::SinHalfPi(1 - u) / math::SinHalfPi(u), word);
  }
};

}  // namespace variates

// Cauchy with median `loc` and half width `scale`.
template <typename T>
using Cauchy = LocationScale<T, variates::Cauchy>;

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_CAUCHY_H_

#ifndef PHILOX_DISTRIBUTIONS_LAPLACE_H_
#define PHILOX_DISTRIBUTIONS_LAPLACE_H_

#include "philox/distributions/location_scale.h"
#include "philox/distributions/variates.h"

namespace philox {
namespace variates {

struct Laplace {
  static constexpr const char* kName = "laplace";
  static constexpr const char* kDoc =
      "Density exp(-|x - loc| / scale) / (2 * scale).";
  template <typename T>
  static constexpr T kReach = Exponential::kReach<T>;

  template <typename U>
  PHILOX_FORCE_INLINE static auto From(U word) {
    return math::FlipSign(Exponential::From(word << 1), word);
  }
};

}  // namespace variates

// Density exp(-|x - loc| / scale) / (2 scale).
template <typename T>
using Laplace = LocationScale<T, variates::Laplace>;

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LAPLACE_H_

#ifndef PHILOX_DISTRIBUTIONS_LAPLACE_H_
#define PHILOX_DISTRIBUTIONS_LAPLACE_H_

#include "philox/distributions/location_scale.h"
#include "philox/distributions/variates.h"

namespace philox {
namespace internal {

struct StandardLaplace {
  static constexpr const char* kName = "laplace";
  template <typename T>
  static constexpr T kReach = kExponentialReach<T>;

  template <typename U>
  PHILOX_FORCE_INLINE static auto Variate(U word) {
    return math::FlipSign(ExponentialVariate(word << 1), word);
  }
};

}  // namespace internal

// Density exp(-|x - loc| / scale) / (2 scale).
template <typename T>
using Laplace = LocationScale<internal::StandardLaplace, T>;

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LAPLACE_H_

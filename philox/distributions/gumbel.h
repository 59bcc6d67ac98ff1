#ifndef PHILOX_DISTRIBUTIONS_GUMBEL_H_
#define PHILOX_DISTRIBUTIONS_GUMBEL_H_

#include "philox/distributions/location_scale.h"
#include "philox/distributions/variates.h"

namespace philox {
namespace internal {

struct StandardGumbel {
  static constexpr const char* kName = "gumbel";
  template <typename T>
  static constexpr T kReach = kExponentialReach<T>;

  template <typename U>
  PHILOX_FORCE_INLINE static auto Variate(U word) {
    return math::Log<-1>(FineExponentialVariate(word));
  }
};

}  // namespace internal

// The Gumbel distribution of maxima: loc - scale * log(-log u).
template <typename T>
using Gumbel = LocationScale<internal::StandardGumbel, T>;

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_GUMBEL_H_

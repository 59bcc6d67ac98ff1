#ifndef PHILOX_DISTRIBUTIONS_GUMBEL_H_
#define PHILOX_DISTRIBUTIONS_GUMBEL_H_

#include "philox/distributions/location_scale.h"
#include "philox/distributions/variates.h"

namespace philox {
namespace variates {

struct Gumbel {
  static constexpr const char* kName = "gumbel";
  static constexpr const char* kDoc =
      "The Gumbel distribution of maxima: loc - scale * log(-log(u)).";
  template <typename T>
  static constexpr T kReach = Exponential::kReach<T>;

  template <typename U>
  PHILOX_FORCE_INLINE static auto From(U word) {
    return math::Log<-1>(FineExponential::From(word));
  }
};

}  // namespace variates

// The Gumbel distribution of maxima: loc - scale * log(-log u).
template <typename T>
using Gumbel = LocationScale<T, variates::Gumbel>;

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_GUMBEL_H_

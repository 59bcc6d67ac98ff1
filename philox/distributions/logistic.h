#ifndef PHILOX_DISTRIBUTIONS_LOGISTIC_H_
#define PHILOX_DISTRIBUTIONS_LOGISTIC_H_

#include "philox/distributions/location_scale.h"
#include "philox/distributions/variates.h"

namespace philox {
namespace variates {

struct Logistic {
  static constexpr const char* kName = "logistic";
  static constexpr const char* kDoc =
      "The logistic distribution: loc + scale * log(u / (1 - u)).";
  template <typename T>
  static constexpr T kReach = Exponential::kReach<T>;

  template <typename U>
  PHILOX_FORCE_INLINE static auto From(U word) {
    const auto tails = math::UnitOpen(word << 1);
    return math::FlipSign(math::Log((2 - tails) / tails), word);
  }
};

}  // namespace variates

// The logistic distribution: loc + scale * log(u / (1 - u)).
template <typename T>
using Logistic = LocationScale<T, variates::Logistic>;

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LOGISTIC_H_

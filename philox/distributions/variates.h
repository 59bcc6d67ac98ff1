// Standard variates from one word each, for the distributions to build on.

#ifndef PHILOX_DISTRIBUTIONS_VARIATES_H_
#define PHILOX_DISTRIBUTIONS_VARIATES_H_

#include "philox/math/gaussian.h"
#include "philox/math/lanes.h"
#include "philox/math/log.h"
#include "philox/math/unit_interval.h"
#include "philox/portability.h"

namespace philox::internal {

// No exponential variate is larger.
template <typename T>
inline constexpr T kExponentialReach = sizeof(T) == 4 ? 24 : 38;

template <typename U>
PHILOX_FORCE_INLINE typename U::Float ExponentialVariate(U word) {
  return math::Log<-1>(math::UnitOpen(word));
}

// The same distribution, resolved as finely near 0 as in its tail: the top bit
// says from which end of (0, 1) the other bits measure.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float FineExponentialVariate(U word) {
  const auto distance = math::UnitOpen(word << 1) * 0.5f;
  const auto from_zero = word < math::FormatOf<U>::kSign;
  return math::Log<-1>(math::ReduceForLog1p(
      -distance, Select(from_zero, distance, 1 - distance)));
}

// By inversion, so it needs no partner. It is never 0.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float NormalVariate(U word) {
  const auto tails = math::UnitOpen(word << 1);
  return math::FlipSign(math::NormalQuantile(2 - tails, tails), word);
}

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_VARIATES_H_

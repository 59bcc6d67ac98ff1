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

// The same, resolved as finely near 0 as in its tail. A float cannot hold a
// uniform's distance from 1, but the word read as a negative number is that.
template <typename U>
PHILOX_FORCE_INLINE typename U::Float FineExponentialVariate(U word) {
  if constexpr (math::FormatOf<U>::kSingle) {
    return math::Log<-1>(
        math::ReduceForLog1p(Fma(math::SignedToFloat(word), 0x1p-32f, 0x1p-33f),
                             math::UnitAboveZero(word)));
  } else {
    return ExponentialVariate(word);
  }
}

// By inversion, so it needs no partner. It is never 0. A guess does not hold in
// the far tails.
template <bool kGuess, typename U>
PHILOX_FORCE_INLINE math::Quantile<typename U::Float> NormalVariate(U word) {
  const auto tails = math::UnitOpen(word << 1);
  if constexpr (kGuess) {
    const auto [z, holds] = math::CentralQuantile(2 - tails, tails);
    return {math::FlipSign(z, word), holds};
  } else {
    return {math::FlipSign(math::NormalQuantile(2 - tails, tails), word), true};
  }
}

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_VARIATES_H_

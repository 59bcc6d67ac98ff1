#ifndef PHILOX_DISTRIBUTIONS_HYPERGEOMETRIC_H_
#define PHILOX_DISTRIBUTIONS_HYPERGEOMETRIC_H_

#include "philox/distributions/hypergeometric_sampler.h"
#include "philox/distributions/trial_count.h"
#include "philox/draw.h"

namespace philox {

// The good items among `nsample` that are taken, without replacement, from
// `ngood` good ones and `nbad` bad ones.
template <typename T>
struct Hypergeometric {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "hypergeometric";
  static constexpr const char* kDoc =
      "The good items in a sample. It takes `nsample`, without replacement, "
      "from `ngood` good ones and `nbad` bad ones.";
  static constexpr const char* kMethod =
      "inversion below a mean of 24, and then the ratio of uniforms";
  static constexpr const char* kAccuracy = "exact, in float64";
  using Value = Canonical<T>;

  TrialCount ngood = 1;
  TrialCount nbad = 1;
  TrialCount nsample = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    constexpr Limits<double> kItems = {0, 1e9, "from 0 to 1e9",
                                       Presence::kRequired};
    visit("ngood", ngood.value, kItems);
    visit("nbad", nbad.value, kItems);
    visit("nsample", nsample.value, Required(NonNegative<double>()));
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    const auto good = read(ngood.value);
    const auto bad = read(nbad.value);
    const auto taken = read(nsample.value);
    require(taken <= good + bad, "nsample must be at most ngood + nbad");
    require(math::Round(good) == good && math::Round(bad) == bad &&
                math::Round(taken) == taken,
            "ngood, nbad and nsample must be whole numbers");
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return internal::HypergeometricSampler<decltype(read(ngood.value))>::For(
        read(ngood.value), read(nbad.value), read(nsample.value));
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_HYPERGEOMETRIC_H_

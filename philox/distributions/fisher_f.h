#ifndef PHILOX_DISTRIBUTIONS_FISHER_F_H_
#define PHILOX_DISTRIBUTIONS_FISHER_F_H_

#include "philox/distributions/gamma_pair.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {
namespace internal {

// A smaller df would make nearly every value 0 or infinite.
template <typename T>
PHILOX_FORCE_INLINE constexpr Limits<T> FisherDegrees() {
  if constexpr (sizeof(T) == 4) {
    return {1e-15f, 1e30f, "from 1e-15 to 1e30 for float32",
            Presence::kRequired};
  } else {
    return {1e-100, 1e300, "from 1e-100 to 1e300", Presence::kRequired};
  }
}

// The ratio of two gammas, each over its mean.
template <typename X>
struct FisherRatio {
  X over_top_mean, over_bottom_mean;

  // exp(log_factor) top / bottom, saturated. The factor is 1 unless `boosted`.
  template <typename F>
  PHILOX_FORCE_INLINE F Of(F top, F bottom, bool boosted, F log_factor) const {
    constexpr auto kLargest = math::FormatOf<F>::kLargest;
    const F ratio =
        AtMost(top * over_top_mean / (bottom * over_bottom_mean), kLargest);
    if (!boosted) return ratio;
    // In two halves, since the factor alone may be out of range.
    const F half = math::Exp(log_factor * 0.5f);
    return AtMost(ratio * half * half, kLargest);
  }
};

}  // namespace internal

// Fisher's F: the ratio of two chi-squares, each over its degrees of freedom. A
// tiny `dfden` saturates at the largest finite value.
template <typename T>
struct FisherF {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "f";
  static constexpr const char* kTypeName = "FisherF";
  static constexpr const char* kDoc =
      "Fisher's F: the ratio of two chi-squares, each over its degrees of "
      "freedom. A tiny `dfden` saturates at the largest finite value.";
  static constexpr const char* kMethod = "two gammas with one test";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T dfnum = 1;
  T dfden = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("dfnum", dfnum, internal::FisherDegrees<T>());
    visit("dfden", dfden, internal::FisherDegrees<T>());
  }

  template <typename X>
  struct Sampler : internal::GammaPair<X> {
    using Kind = Retrying<WordFor<T>, 5, FirstTry::kFast>;
    internal::FisherRatio<X> ratio;

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 5, kFast>& w) const {
      const auto proposal = this->Propose(w);
      const auto shrinks = this->LogShrinks(w);
      return Trial<typename U::Float>{
          ratio.Of(proposal.x, proposal.y, this->boosted(),
                   shrinks[0] - shrinks[1]),
          this->template Accepts<kFast>(proposal)};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(dfnum));
    return Sampler<X>{
        internal::GammaPair<X>::For(read(dfnum) * 0.5f, read(dfden) * 0.5f),
        {2 / read(dfnum), 2 / read(dfden)}};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_FISHER_F_H_

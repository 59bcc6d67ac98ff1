#ifndef PHILOX_DISTRIBUTIONS_NONCENTRAL_F_H_
#define PHILOX_DISTRIBUTIONS_NONCENTRAL_F_H_

#include "philox/distributions/fisher_f.h"
#include "philox/distributions/noncentral_chi_square.h"
#include "philox/draw.h"

namespace philox {

// FisherF, with a chi-square of noncentrality `nonc` above the line.
template <typename T>
struct NoncentralF {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "noncentral_f";
  static constexpr const char* kDoc =
      "`f`, with a chi-square of noncentrality `nonc` above the line. A tiny "
      "`dfden` saturates at the largest finite value.";
  static constexpr const char* kMethod = "two gammas and a shifted normal";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T dfnum = 1;
  T dfden = 1;
  T nonc = 0;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("dfnum", dfnum, internal::FisherDegrees<T>());
    visit("dfden", dfden, internal::FisherDegrees<T>());
    visit("nonc", nonc, UpToHuge<T>());
  }

  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 8, FirstTry::kFast>;
    internal::GammaPair<X> pair;
    internal::FisherRatio<X> ratio;
    internal::NoncentralPart<X> rest;

    PHILOX_FORCE_INLINE int words() const {
      return X::Any(rest.waits) ? 8 : 1 + pair.words();
    }
    PHILOX_FORCE_INLINE int fast_words() const {
      return X::Any(rest.waits) ? 8 : 1 + pair.fast_words();
    }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 8, kFast>& w) const {
      using F = typename U::Float;
      const auto own = w.template Part<1, 5>();
      const auto proposal = pair.Propose(own);
      const auto shrinks = pair.LogShrinks(own);
      const auto [more, central] = rest.template Try<kFast>(w[0], w[6], w[7]);
      // The two parts of the top are divided apart, since only one shrinks.
      const F sum =
          ratio.Of(proposal.x, proposal.y, pair.boosted(),
                   shrinks[0] - shrinks[1]) +
          ratio.Of(more * 0.5f, proposal.y, pair.b.boosted, -shrinks[1]);
      return Trial<F>{AtMost(sum, math::Format<T>::kLargest),
                      central && pair.template Accepts<kFast>(proposal)};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(dfnum));
    using Rest = internal::NoncentralPart<X>;
    return Sampler<X>{internal::GammaPair<X>::For(
                          Rest::CentralShape(read(dfnum)), read(dfden) * 0.5f),
                      {2 / read(dfnum), 2 / read(dfden)},
                      Rest::For(read(dfnum), read(nonc))};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_NONCENTRAL_F_H_

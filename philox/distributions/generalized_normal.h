#ifndef PHILOX_DISTRIBUTIONS_GENERALIZED_NORMAL_H_
#define PHILOX_DISTRIBUTIONS_GENERALIZED_NORMAL_H_

#include "philox/distributions/log_gamma.h"
#include "philox/draw.h"

namespace philox {

// A density in proportion to exp(-|x|^p).
template <typename T>
struct GeneralizedNormal {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "generalized_normal";
  static constexpr const char* kDoc = "A density in proportion to exp(-|x|^p).";
  static constexpr const char* kMethod = "a gamma and a uniform";
  static constexpr const char* kAccuracy =
      "its logarithm is rounded: 8 + 4 |log x| ULP";
  using Value = T;

  T p = 2;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    // Below these, values can overflow.
    constexpr T kLargest = math::Format<T>::kLargest;
    visit("p", p,
          Required(sizeof(T) == 4
                       ? Limits<T>{0.06f, kLargest,
                                   "finite and at least 0.06 for float32"}
                       : Limits<T>{static_cast<T>(0.01), kLargest,
                                   "finite and at least 0.01"}));
  }

  // A signed uniform times g^(1 / p), for a gamma g of shape 1 + 1 / p.
  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 3, FirstTry::kFast>;
    typename LogGamma<T>::template Sampler<X> log_gamma;
    X rate;  // 1 / p, over log 2.

    PHILOX_FORCE_INLINE int fast_words() const { return 3; }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 3, kFast>& w) const {
      auto known = log_gamma;
      known.core.boosted = false;  // The compiler now drops the boost.
      auto trial = known.Attempt(w);
      trial.value =
          math::Exp2(trial.value * rate) * variates::SignedUniform::From(w[2]);
      return trial;
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(p));
    const X inverse = 1 / read(p);
    return Sampler<X>{LogGamma<T>::SamplerFor(inverse + 1),
                      inverse * math::kLog2E<T>};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_GENERALIZED_NORMAL_H_

#ifndef PHILOX_DISTRIBUTIONS_LOG_GAMMA_H_
#define PHILOX_DISTRIBUTIONS_LOG_GAMMA_H_

#include "philox/distributions/gamma_core.h"
#include "philox/draw.h"

namespace philox {

// The logarithm of a gamma with scale 1. It is finite at tiny shapes, where the
// gamma would underflow.
template <typename T>
struct LogGamma {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "loggamma";
  static constexpr const char* kTypeName = "LogGamma";
  static constexpr const char* kDoc =
      "The logarithm of a gamma with scale 1. It is finite at tiny shapes, "
      "where the gamma would underflow.";
  static constexpr const char* kMethod = "a gamma, in logarithms";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T shape = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("shape", shape, PositiveUpToHuge<T>());
  }

  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 3, FirstTry::kFast>;
    internal::GammaCore<X> core;
    X log_d;

    PHILOX_FORCE_INLINE int words() const { return core.boosted ? 3 : 2; }
    PHILOX_FORCE_INLINE int fast_words() const { return words(); }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 3, kFast>& w) const {
      auto trial = core.Try(w);
      trial.value = Fma(math::Log1p(trial.value), 3, log_d);
      if (core.boosted) {
        trial.value = AtLeast(trial.value + core.LogShrink(w[2]),
                              -math::Format<T>::kLargest);
      }
      return trial;
    }
  };

  template <typename X>
  PHILOX_FORCE_INLINE static Sampler<X> SamplerFor(X shape) {
    const auto core = internal::GammaCore<X>::For(shape);
    return {core, math::Log(core.d)};
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return SamplerFor(read(shape));
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LOG_GAMMA_H_

#ifndef PHILOX_DISTRIBUTIONS_GAMMA_H_
#define PHILOX_DISTRIBUTIONS_GAMMA_H_

#include "philox/distributions/gamma_core.h"
#include "philox/draw.h"

namespace philox {
namespace internal {

template <typename X>
struct GammaSampler {
  using Kind = Retrying<WordFor<typename X::Element>, 3, FirstTry::kFast>;
  GammaCore<X> core;
  X scale;

  PHILOX_FORCE_INLINE static GammaSampler For(X shape, X scale) {
    return {GammaCore<X>::For(shape), scale};
  }

  PHILOX_FORCE_INLINE int words() const { return core.boosted ? 3 : 2; }
  PHILOX_FORCE_INLINE int fast_words() const { return words(); }

  template <typename U, bool kFast>
  PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 3, kFast>& w) const {
    auto trial = core.Try(w);
    trial.value = core.ValueOf(trial.value) * scale;
    if (core.boosted) {
      // In two halves, so that a large scale can make up for a tiny factor.
      const auto half = math::ExpOfNegative(core.LogShrink(w[2]) * 0.5f);
      trial.value = trial.value * half * half;
    }
    return trial;
  }
};

}  // namespace internal

// Gamma with mean shape * scale. A small shape's values may underflow to 0, and
// a shape of 0 gives 0.
template <typename T>
struct Gamma {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "gamma";
  static constexpr const char* kDoc =
      "Gamma with mean shape * scale. A small shape's values may underflow to "
      "0.";
  static constexpr const char* kMethod = "Marsaglia-Tsang";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T shape = 1;
  T scale = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("shape", shape, UpToHuge<T>());
    visit("scale", scale, NonNegative<T>());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    RequireFiniteValues<T>(0, read(scale), Fma(read(shape), 2, 128), require);
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return internal::GammaSampler<decltype(read(shape))>::For(read(shape),
                                                              read(scale));
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_GAMMA_H_

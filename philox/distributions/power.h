#ifndef PHILOX_DISTRIBUTIONS_POWER_H_
#define PHILOX_DISTRIBUTIONS_POWER_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {

// Density a x^(a - 1) on [0, 1].
template <typename T>
struct Power {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "power";
  static constexpr const char* kDoc = "Density a x^(a - 1) on [0, 1].";
  static constexpr const char* kMethod = "inversion";
  static constexpr const char* kAccuracy =
      "its logarithm is rounded: 8 + 4 |log x| ULP";
  using Value = T;

  T a = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("a", a, Required(Positive<T>()));
  }

  template <typename X>
  struct Sampler {
    using Kind = Direct<WordFor<T>, variates::FineExponential>;
    X rate;

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F x) const {
      return math::ExpOfNegative(x * rate);
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(a))>{-1 / read(a)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_POWER_H_

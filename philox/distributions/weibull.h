#ifndef PHILOX_DISTRIBUTIONS_WEIBULL_H_
#define PHILOX_DISTRIBUTIONS_WEIBULL_H_

#include "philox/distributions/gumbel.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {

// Weibull: the mass above x is exp(-x^a). An `a` of 0 gives 0, as in NumPy, and
// a tiny one saturates at the largest finite value.
template <typename T>
struct Weibull {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "weibull";
  static constexpr const char* kDoc =
      "Weibull: the mass above x is exp(-x^a). An `a` of 0 gives 0, as in "
      "NumPy, and a tiny one saturates at the largest finite value.";
  static constexpr const char* kMethod = "inversion";
  static constexpr const char* kAccuracy =
      "its logarithm is rounded: 2 + 4 |log x| + 4 / a ULP";
  using Value = T;

  T a = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("a", a, Required(NonNegative<T>()));
  }

  // A Gumbel is minus the logarithm of an exponential.
  template <typename X>
  struct Sampler {
    using Kind = Direct<WordFor<T>, variates::Gumbel>;
    X rate;
    X factor;  // 1, or 0 if `a` is.

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F x) const {
      return math::Exp(x * rate) * factor;
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(a));
    return Sampler<X>{-1 / AtLeast(read(a), math::Format<T>::kSmallestNormal),
                      Select(read(a) == 0, X(0), 1)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_WEIBULL_H_

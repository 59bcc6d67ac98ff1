#ifndef PHILOX_DISTRIBUTIONS_PARETO_H_
#define PHILOX_DISTRIBUTIONS_PARETO_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {

// Pareto of the second kind, or Lomax, as in NumPy: the mass above x is (1 +
// x)^-a. A tiny `a` saturates at the largest finite value.
template <typename T>
struct Pareto {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "pareto";
  static constexpr const char* kDoc =
      "Pareto of the second kind, or Lomax, as in NumPy: the mass above x is "
      "(1 + x)^-a. A tiny `a` saturates at the largest finite value.";
  static constexpr const char* kMethod = "inversion";
  static constexpr const char* kAccuracy =
      "its logarithm is rounded: 32 + 4 log(1 + x) ULP";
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
    X inverse;

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F x) const {
      return math::Expm1(x * inverse);
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(a))>{1 / read(a)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_PARETO_H_

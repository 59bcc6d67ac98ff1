#ifndef PHILOX_DISTRIBUTIONS_RAYLEIGH_H_
#define PHILOX_DISTRIBUTIONS_RAYLEIGH_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {

// The length of a vector of two normals with deviation `scale`.
template <typename T>
struct Rayleigh {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "rayleigh";
  static constexpr const char* kDoc =
      "The length of a vector of two normals with deviation `scale`.";
  static constexpr const char* kMethod = "inversion";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T scale = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("scale", scale, NonNegative<T>());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    RequireFiniteValues<T>(0, read(scale), variates::NormalPair::kReach<T>,
                           require);
  }

  // The square root magnifies steps near 0, so the exponential is the one that
  // is finely resolved there.
  template <typename X>
  struct Sampler {
    using Kind = Direct<WordFor<T>, variates::FineExponential>;
    X scale;

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F x) const {
      return Sqrt(x + x) * scale;
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(scale))>{read(scale)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_RAYLEIGH_H_

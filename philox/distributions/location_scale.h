#ifndef PHILOX_DISTRIBUTIONS_LOCATION_SCALE_H_
#define PHILOX_DISTRIBUTIONS_LOCATION_SCALE_H_

#include "philox/draw.h"

namespace philox {

// loc + scale * X. `Standard` is the variate X. It also has the distribution's
// kName and kDoc, and a kReach that |X| never passes.
template <typename T, typename Standard>
struct LocationScale {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = Standard::kName;
  static constexpr const char* kDoc = Standard::kDoc;
  static constexpr const char* kMethod = "inversion";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T loc = 0;
  T scale = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("loc", loc, Finite<T>());
    visit("scale", scale, NonNegative<T>());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    RequireFiniteValues<T>(read(loc), read(scale), Standard::template kReach<T>,
                           require);
  }

  template <typename X>
  struct Sampler {
    using Kind = Direct<WordFor<T>, Standard>;
    X loc, scale;

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F x) const {
      return Fma(x, scale, loc);
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(loc))>{read(loc), read(scale)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LOCATION_SCALE_H_

#ifndef PHILOX_DISTRIBUTIONS_LOCATION_SCALE_H_
#define PHILOX_DISTRIBUTIONS_LOCATION_SCALE_H_

#include "philox/draw.h"

namespace philox {

// loc + scale * X. `Standard` has the name, X's Variate, and a kReach that |X|
// never passes.
template <typename Standard, typename T>
struct LocationScale {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = Standard::kName;
  using Value = T;
  using Word = internal::UnsignedLike<T>;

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
    internal::RequireFiniteValues<T>(read(loc), read(scale),
                                     Standard::template kReach<T>, require);
  }

  template <typename U>
  PHILOX_FORCE_INLINE static auto Variate(U word) {
    return Standard::Variate(word);
  }
  template <typename F>
  PHILOX_FORCE_INLINE F Shape(F x) const {
    return Fma(x, scale, loc);
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LOCATION_SCALE_H_

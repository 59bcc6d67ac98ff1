#ifndef PHILOX_DISTRIBUTIONS_CAUCHY_H_
#define PHILOX_DISTRIBUTIONS_CAUCHY_H_

#include "philox/draw.h"
#include "philox/math/sincos.h"
#include "philox/math/unit_interval.h"

namespace philox {

// Cauchy with median `loc` and half width `scale`.
template <typename T>
struct Cauchy {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "cauchy";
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
  PHILOX_FORCE_INLINE const char* Conflict() const {
    return internal::OverflowConflict<T>(loc, scale,
                                         sizeof(T) == 4 ? 0x1p33 : 0x1p53);
  }

  template <typename U>
  PHILOX_FORCE_INLINE static auto Variate(U word) {
    // cot(pi u / 2) as a ratio of sines, which are accurate near their zeros.
    const auto u = math::UnitOpen(word << 1);
    return math::FlipSign(math::SinHalfPi(1 - u) / math::SinHalfPi(u), word);
  }
  template <typename F>
  PHILOX_FORCE_INLINE F Shape(F x) const {
    return Fma(x, scale, loc);
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_CAUCHY_H_

#ifndef PHILOX_DISTRIBUTIONS_NORMAL_H_
#define PHILOX_DISTRIBUTIONS_NORMAL_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {

// Normal with mean `loc` and standard deviation `scale`. For a complex T,
// E|z - loc|^2 = scale^2. Values reach 6.7 sigma in float and 8.5 in double.
template <typename T>
struct Normal {
  static constexpr const char* kName = "normal";
  static constexpr const char* kDoc =
      "Normal with mean `loc` and standard deviation `scale`. For a complex "
      "dtype, the mean of |z - loc|^2 is scale^2.";
  static constexpr const char* kMethod = "Box-Muller, out to 6.7 or 8.5 sigma";
  static constexpr const char* kAccuracy = "5 ULP of the radius";
  using Value = Canonical<T>;
  using Real = RealOf<T>;

  internal::Conditional<internal::kIsComplex<Value>, Value, Real> loc = 0;
  Real scale = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("loc", loc, Finite<Real>());
    visit("scale", scale, NonNegative<Real>());
  }

  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    constexpr Real kReach = variates::NormalPair::kReach<Real>;
    if constexpr (internal::kIsComplex<Value>) {
      RequireFiniteValues<Value>(AtLeast(Abs(read(loc).re), Abs(read(loc).im)),
                                 read(scale), kReach, require);
    } else {
      RequireFiniteValues<Value>(read(loc), read(scale), kReach, require);
    }
  }

  template <typename X>
  struct Sampler {
    using Kind = DirectInPairs<WordFor<Real>, variates::NormalPair>;
    X loc, imaginary_loc, scale;

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F z) const {
      return Fma(z, scale, loc);
    }
    template <typename F>
    PHILOX_FORCE_INLINE F TransformImaginary(F z) const {
      return Fma(z, scale, imaginary_loc);
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(scale));
    if constexpr (internal::kIsComplex<Value>) {
      // Each part has half of the variance.
      constexpr auto kSqrtHalf = static_cast<Real>(0x1.6a09e667f3bcdp-1);
      const auto [re, im] = read(loc);
      return Sampler<X>{re, im, read(scale) * kSqrtHalf};
    } else {
      return Sampler<X>{read(loc), 0, read(scale)};
    }
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_NORMAL_H_

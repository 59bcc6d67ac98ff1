#ifndef PHILOX_DISTRIBUTIONS_NORMAL_H_
#define PHILOX_DISTRIBUTIONS_NORMAL_H_

#include "philox/draw.h"
#include "philox/math/log.h"
#include "philox/math/sincos.h"
#include "philox/math/unit_interval.h"

namespace philox {
namespace internal {

// Box-Muller: r (cos a, sin a), with r = sqrt(-2 log u). The angle lies in
// [-pi/2, pi/2], and a sign on r reaches the other half of the circle.
// Each value is within 5 ULP of r.
template <typename U>
PHILOX_FORCE_INLINE Array<typename U::Float, 2> BoxMuller(U radius_word,
                                                          U angle_word) {
  const auto size = Sqrt(math::Log<-2>(math::UnitOpen(radius_word)));
  // The angle word's lowest bit becomes the sign, in one shift-and-add.
  constexpr int kToSign = 8 * sizeof(typename U::Element) - 1;
  const auto radius =
      math::FromBits(math::ToBits(size) + (angle_word << kToSign));
  const auto angle = math::UnitSigned(angle_word);
  return {radius * math::CosHalfPi(angle), radius * math::SinHalfPi(angle)};
}

// No standard normal is larger.
template <typename T>
inline constexpr T kNormalReach = static_cast<T>(sizeof(T) == 4 ? 6.77 : 8.58);

}  // namespace internal

// Normal with mean `loc` and standard deviation `scale`. For a complex T,
// E|z - loc|^2 = scale^2. Values reach 6.7 sigma in float and 8.5 in double.
template <typename T>
struct Normal {
  static constexpr const char* kName = "normal";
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
    constexpr Real kReach = internal::kNormalReach<Real>;
    if constexpr (internal::kIsComplex<Value>) {
      internal::RequireFiniteValues<Value>(
          AtLeast(Abs(read(loc).re), Abs(read(loc).im)), read(scale), kReach,
          require);
    } else {
      internal::RequireFiniteValues<Value>(read(loc), read(scale), kReach,
                                           require);
    }
  }

  template <typename X>
  struct SamplerOn {
    using Word = internal::UnsignedLike<Real>;
    X loc, imaginary_loc, scale;

    template <typename U>
    PHILOX_FORCE_INLINE static auto Variates(U even, U odd) {
      return internal::BoxMuller(even, odd);
    }
    template <typename F>
    PHILOX_FORCE_INLINE F Shape(F z) const {
      return Fma(z, scale, loc);
    }
    template <typename F>
    PHILOX_FORCE_INLINE F ShapeImaginary(F z) const {
      return Fma(z, scale, imaginary_loc);
    }
  };

  using Sampler = SamplerOn<math::Exact<Real>>;

  static constexpr int kLaneParameters = internal::kIsComplex<Value> ? 0 : 2;
  template <typename X>
  PHILOX_FORCE_INLINE static SamplerOn<X> PrepareLanes(const Array<X, 2>& p) {
    return {p[0], 0, p[1]};
  }

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    if constexpr (internal::kIsComplex<Value>) {
      constexpr auto kSqrtHalf = static_cast<Real>(0x1.6a09e667f3bcdp-1);
      return {loc.re, loc.im, math::Exact<Real>(scale) * kSqrtHalf};
    } else {
      return PrepareLanes<math::Exact<Real>>({loc, scale});
    }
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_NORMAL_H_

#ifndef PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_
#define PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_

#include "philox/distributions/truncated_normal_sampler.h"
#include "philox/draw.h"
#include "philox/math/float16.h"

namespace philox {

// A normal of mean `loc` and standard deviation `scale`, given that it lies in
// [low, high]. The bounds are in the units of the values, and may be infinite.
template <typename T>
struct TruncatedNormal {
  static_assert(!internal::kIsComplex<Canonical<T>>, "T must be real.");
  static constexpr const char* kName = "truncated_normal";
  static constexpr const char* kDoc =
      "A normal, given that it lies in [low, high]. The bounds are in the "
      "units of the values, and may be infinite. With a `loc` or a `scale`, "
      "both are required.";
  static constexpr const char* kMethod =
      "inversion; Robert's rejection under 1/8 of the mass";
  static constexpr const char* kAccuracy = "exact";
  using Value = Canonical<T>;
  using Real = RealOf<T>;

  Real loc = 0;
  Real scale = 1;
  Real low = -2;
  Real high = 2;

  // The default bounds suit only the standard normal, so a loc or a scale comes
  // with both bounds: TruncatedNormal<float>{100, 15} does not compile.
  constexpr TruncatedNormal() = default;
  PHILOX_FORCE_INLINE constexpr TruncatedNormal(Real mean, Real deviation,
                                                Real least, Real most)
      : loc(mean), scale(deviation), low(least), high(most) {}

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("loc", loc, Finite<Real>());
    visit("scale", scale, Positive<Real>());
    const auto bound =
        Required(NotNan<Real>(), Presence::kRequiredUnlessStandard);
    visit("low", low, bound);
    visit("high", high, bound);
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(read(low) < read(high), "low must be below high");
    RequireFiniteValues<Real>(read(loc), read(scale), 10, require);
    if constexpr (internal::kIsFloat16<Value>) {
      const auto reach = Fma(read(scale), 10, Abs(read(loc)));
      RequireFiniteValues<Value>(
          0, AtMost(reach, AtLeast(Abs(read(low)), Abs(read(high)))), 1,
          require);
      require(math::CeilToFloat16<Value>(read(low)) <=
                  math::FloorToFloat16<Value>(read(high)),
              "the output type must have a value in [low, high]");
    }
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    auto sampler = internal::TruncatedNormalSampler<decltype(read(loc))>::For(
        read(loc), read(scale), read(low), read(high));
    // Rounding is monotonic, so a value may be limited before it is rounded.
    if constexpr (internal::kIsFloat16<Value>) {
      sampler.bottom = math::CeilToFloat16<Value>(sampler.bottom);
      sampler.top = math::FloorToFloat16<Value>(sampler.top);
    }
    return sampler;
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_

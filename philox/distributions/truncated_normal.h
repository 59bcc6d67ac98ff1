#ifndef PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_
#define PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_

#include "philox/distributions/truncated_normal_sampler.h"
#include "philox/draw.h"

namespace philox {

// A normal of mean `loc` and standard deviation `scale`, given that it lies in
// [low, high]. The bounds are in the units of the values, and may be infinite.
template <typename T>
struct TruncatedNormal {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "truncated_normal";
  static constexpr const char* kDoc =
      "A normal, given that it lies in [low, high]. The bounds are in the "
      "units of the values, and may be infinite. With a `loc` or a `scale`, "
      "both are required.";
  static constexpr const char* kMethod =
      "inversion; Robert's rejection under 1/8 of the mass";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T loc = 0;
  T scale = 1;
  T low = -2;
  T high = 2;

  // The default bounds suit only the standard normal, so a loc or a scale comes
  // with both bounds: TruncatedNormal<float>{100, 15} does not compile.
  constexpr TruncatedNormal() = default;
  PHILOX_FORCE_INLINE constexpr TruncatedNormal(T mean, T deviation, T least,
                                                T most)
      : loc(mean), scale(deviation), low(least), high(most) {}

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("loc", loc, Finite<T>());
    visit("scale", scale, Positive<T>());
    const auto bound = Required(NotNan<T>(), Presence::kRequiredUnlessStandard);
    visit("low", low, bound);
    visit("high", high, bound);
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(read(low) < read(high), "low must be below high");
    RequireFiniteValues<T>(read(loc), read(scale), 10, require);
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return internal::TruncatedNormalSampler<decltype(read(loc))>::For(
        read(loc), read(scale), read(low), read(high));
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_

#ifndef PHILOX_DISTRIBUTIONS_UNIFORM_POSITIVE_H_
#define PHILOX_DISTRIBUTIONS_UNIFORM_POSITIVE_H_

#include "philox/draw.h"
#include "philox/math/unit_interval.h"

namespace philox {

// Uniform on (0, 1], for code that takes its logarithm. The least value is
// 2^-33 in float and 2^-53 in double.
template <typename T>
struct UniformPositive {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "uniform_positive";
  static constexpr const char* kDoc =
      "Uniform on (0, 1], for code that takes its logarithm.";
  static constexpr const char* kMethod = "32 or 53 bits";
  static constexpr const char* kAccuracy = "one rounding";
  using Value = T;
  using Kind = Direct<WordFor<T>, UniformPositive>;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename U>
  PHILOX_FORCE_INLINE static auto From(U word) {
    return math::UnitAboveZero(word);
  }
  template <typename F>
  PHILOX_FORCE_INLINE F Transform(F u) const {
    return u;
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_UNIFORM_POSITIVE_H_

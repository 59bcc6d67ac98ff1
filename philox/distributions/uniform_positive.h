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
  using Value = T;
  using Word = internal::UnsignedLike<T>;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename U>
  PHILOX_FORCE_INLINE static auto Variate(U word) {
    return math::UnitAboveZero(word);
  }
  template <typename F>
  PHILOX_FORCE_INLINE F Shape(F u) const {
    return u;
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_UNIFORM_POSITIVE_H_

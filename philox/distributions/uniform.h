#ifndef PHILOX_DISTRIBUTIONS_UNIFORM_H_
#define PHILOX_DISTRIBUTIONS_UNIFORM_H_

#include "philox/draw.h"
#include "philox/math/float16.h"
#include "philox/math/unit_interval.h"

namespace philox {

// Uniform on [low, high) after rounding, from 24 or 53 random bits. For a
// complex T, each part is.
template <typename T>
struct Uniform {
  static constexpr const char* kName = "uniform";
  using Value = Canonical<T>;
  using Real = RealOf<T>;

  Real low = 0;
  Real high = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("low", low, Finite<Real>());
    visit("high", high, Finite<Real>());
  }

  PHILOX_FORCE_INLINE const char* Conflict() const {
    if (X(high) <= low) return "low must be below high";
    const Sampler sampler = Prepare();
    if (sampler.width > math::Format<Real>::kLargest) {
      return "high - low must be finite";
    }
    if constexpr (internal::kIsFloat16<Value>) {
      if (X(low) < -Value::kLargest || X(high) > Value::kLargest) {
        return "low and high must be finite in the output type";
      }
      if (sampler.top < sampler.bottom) {
        return "the output type must have a value in [low, high)";
      }
    }
    return nullptr;
  }

  using X = math::Exact<Real>;

  struct Sampler {
    using Word = internal::UnsignedLike<Real>;
    X low, width;
    X bottom, top;  // The first and last Value in [low, high).

    template <typename U>
    PHILOX_FORCE_INLINE static auto Variate(U word) {
      return math::UnitBelowOne(word);
    }
    // Rounding is monotonic, so limiting a value before it is rounded to 16
    // bits equals limiting it afterwards.
    template <typename F>
    PHILOX_FORCE_INLINE F Shape(F u) const {
      const F x = AtMost(Fma(u, width, low), top);
      return internal::kIsFloat16<Value> ? AtLeast(x, bottom) : x;
    }
    template <typename F>
    PHILOX_FORCE_INLINE F ShapeImaginary(F u) const {
      return Shape(u);
    }
  };

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    X bottom = low;
    X top = math::NextBelow<Real>(high);
    if constexpr (internal::kIsFloat16<Value>) {
      bottom = -math::FloorToFloat16<Value>(X(0) - bottom);
      top = math::FloorToFloat16<Value>(top);
    }
    return {low, X(high) - low, bottom, top};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_UNIFORM_H_

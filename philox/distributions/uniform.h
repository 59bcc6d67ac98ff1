#ifndef PHILOX_DISTRIBUTIONS_UNIFORM_H_
#define PHILOX_DISTRIBUTIONS_UNIFORM_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/float16.h"
#include "philox/math/unit_interval.h"

namespace philox {

// Uniform on [low, high) after rounding, from 24 or 53 random bits. For a
// complex T, each part is. If low equals high, every value is low, rounded.
template <typename T>
struct Uniform {
  static constexpr const char* kName = "uniform";
  static constexpr const char* kDoc =
      "Uniform on [low, high), after rounding. For a complex dtype, each part "
      "is. If low equals high, every value is low.";
  static constexpr const char* kMethod = "24 or 53 bits";
  static constexpr const char* kAccuracy = "one rounding";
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

  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(read(low) <= read(high), "low must be at most high");
    require(read(high) - read(low) <= math::Format<Real>::kLargest,
            "high - low must be finite");
    if constexpr (internal::kIsFloat16<Value>) {
      require(read(low) >= -Value::kLargest && read(high) <= Value::kLargest,
              "low and high must be finite in the output type");
      const auto [bottom, top] = Support(read(low), read(high));
      require(bottom <= top,
              "the output type must have a value in [low, high)");
    }
  }

  template <typename X>
  struct Sampler {
    using Kind = Direct<WordFor<Real>, variates::Uniform>;
    X low, width;
    X bottom, top;  // The first and last Value in [low, high).

    // Rounding is monotonic, so limiting a value before it is rounded to 16
    // bits equals limiting it afterwards.
    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F u) const {
      const F x = AtMost(Fma(u, width, low), top);
      return internal::kIsFloat16<Value> ? AtLeast(x, bottom) : x;
    }
    template <typename F>
    PHILOX_FORCE_INLINE F TransformImaginary(F u) const {
      return Transform(u);
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    const auto first = read(low);
    const auto end = read(high);
    const auto [bottom, top] = Support(first, end);
    return Sampler<decltype(read(low))>{first, end - first, bottom, top};
  }

 private:
  template <typename F>
  struct Interval {
    F bottom, top;
  };

  // The first and last Value in [first, end), or `first` twice if that is
  // empty. The sums give a zero the sign that AtMost and AtLeast ask for.
  template <typename F>
  PHILOX_FORCE_INLINE static Interval<F> Support(F first, F end) {
    F bottom = first;
    F top = math::NextBelow(end);
    if constexpr (internal::kIsFloat16<Value>) {
      bottom =
          Select(first == end, -(0 - first), math::CeilToFloat16<Value>(first));
      top = math::FloorToFloat16<Value>(top);
    }
    return {bottom, Select(first == end, first + 0, top)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_UNIFORM_H_

#ifndef PHILOX_DISTRIBUTIONS_TRIANGULAR_H_
#define PHILOX_DISTRIBUTIONS_TRIANGULAR_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {

// A density that rises in a line from `left` to `mode`, and falls to `right`.
template <typename T>
struct Triangular {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "triangular";
  static constexpr const char* kDoc =
      "A density that rises in a line from `left` to `mode`, and falls to "
      "`right`.";
  static constexpr const char* kMethod = "inversion";
  static constexpr const char* kAccuracy =
      "3 ULP of x or its distance from an end";
  using Value = T;

  T left = 0;
  T mode = 0.5;
  T right = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("left", left, Required(Finite<T>()));
    visit("mode", mode, Required(Finite<T>()));
    visit("right", right, Required(Finite<T>()));
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(read(left) <= read(mode) && read(mode) <= read(right),
            "mode must be from left to right");
    require(read(left) < read(right), "left must be below right");
    require(read(right) - read(left) <= math::Format<T>::kLargest,
            "right - left must be finite");
  }

  // The variate's sign chooses the end from which its size measures the mass.
  // So a tail that falls to 0 is finely resolved at either end.
  template <typename X>
  struct Sampler {
    using Kind = Direct<WordFor<T>, variates::SignedUniform>;
    X left, right, width;
    X rising, falling;  // The mass on each side of the mode.

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F x) const {
      const F near = Abs(x) * 0.5f;
      const F below = Select(x > 0, near, 1 - near);
      const F above = Select(x > 0, 1 - near, near);
      const auto rises = (x > 0 && near < rising) || (x < 0 && near > falling);
      const F reach = Sqrt(Select(rises, below * rising, above * falling));
      return math::Clamp(
          Select(rises, Fma(reach, width, left), Fma(-reach, width, right)),
          left, right);
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    const auto width = read(right) - read(left);
    return Sampler<decltype(read(left))>{read(left), read(right), width,
                                         (read(mode) - read(left)) / width,
                                         (read(right) - read(mode)) / width};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_TRIANGULAR_H_

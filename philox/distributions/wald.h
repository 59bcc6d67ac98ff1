#ifndef PHILOX_DISTRIBUTIONS_WALD_H_
#define PHILOX_DISTRIBUTIONS_WALD_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {

// Wald, or inverse Gaussian, with variance mean^3 / scale.
template <typename T>
struct Wald {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "wald";
  static constexpr const char* kDoc =
      "Wald, or inverse Gaussian, with variance mean^3 / scale.";
  static constexpr const char* kMethod = "Michael-Schucany-Haas";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T mean = 1;
  T scale = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("mean", mean, Required(Positive<T>()));
    visit("scale", scale, Required(Positive<T>()));
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    constexpr bool kSingle = sizeof(T) == 4;
    const auto ratio = read(mean) / read(scale);
    require(ratio <= (kSingle ? 1e30 : 1e300),
            kSingle ? "mean / scale must be at most 1e30 for float32"
                    : "mean / scale must be at most 1e300");
    // No uniform is small enough to choose a factor above the last bound.
    RequireFiniteValues<T>(
        0, read(mean), AtMost(Fma(ratio, 150, 3), kSingle ? 0x1p34 : 0x1p54),
        require);
  }

  // Michael, Schucany and Haas, "Generating random variates using
  // transformations with multiple roots" (1976). A normal gives the two roots
  // mean r and mean / r, and the larger has the chance 1 / (1 + r). In the form
  // r = (y + sqrt(y^2 + 1))^2, nothing cancels. No attempt fails.
  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 2>;
    X mean, spread;  // The second is sqrt(mean / scale) / 2.

    // A normal near 0 makes the upper tail, and a float's quantile has steps of
    // 2^-24 there. So its series takes the mass between -z and z directly.
    template <typename U>
    PHILOX_FORCE_INLINE static auto SizeOfNormal(U word) {
      const auto size = Abs(variates::TryNormal<false>(word).value);
      if constexpr (sizeof(T) == 4) {
        const auto mass = math::UnitOpen(~WordFor<T>{0} ^ word << 1);
        // sqrt(pi / 2) (mass + pi mass^3 / 12).
        return Select(mass < 0x1p-7f,
                      mass * Fma(mass * mass, 0.32811687f, 1.2533141f), size);
      } else {
        return size;
      }
    }

    template <typename U>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 2>& w) const {
      using F = typename U::Float;
      const F y = SizeOfNormal(w[0]) * spread;
      const F excess = (y + Sqrt(Fma(y, y, 1))) * (y + y);  // r - 1.
      const F inverse = 1 / (excess + 1);
      const F smaller = Select(excess < 1, Fma(-excess * inverse, mean, mean),
                               inverse * mean);
      const auto larger = math::UnitOpen(w[1]) * (excess + 2) < 1;
      return Trial<F>{Select(larger, Fma(excess, mean, mean), smaller), true};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    // Scaled into the domain of Sqrt. A smaller ratio would change no value.
    const auto ratio = read(mean) / read(scale) * 0x1p20f;
    return Sampler<decltype(read(mean))>{
        read(mean), Sqrt(AtLeast(ratio, 0x1p-100f)) * 0x1p-11f};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_WALD_H_

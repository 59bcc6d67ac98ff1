#ifndef PHILOX_DISTRIBUTIONS_ROOTS_OF_UNITY_H_
#define PHILOX_DISTRIBUTIONS_ROOTS_OF_UNITY_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/sincos.h"

namespace philox {
namespace variates {

// One uniform, for both parts of a complex value.
struct SharedUniform {
  template <typename U>
  PHILOX_FORCE_INLINE static Array<typename U::Float, 2> From(U word,
                                                              U /*unused*/) {
    return {Uniform::From(word), Uniform::From(word)};
  }
};

}  // namespace variates

// Z_n noise: exp(2 pi i k / n), for a whole k that is uniform below `n`.
template <typename T>
struct RootsOfUnity {
  static_assert(internal::kIsComplex<Canonical<T>>, "T must be complex.");
  static constexpr const char* kName = "roots_of_unity";
  static constexpr const char* kDoc =
      "Z_n noise: exp(2 pi i k / n), for a whole k that is uniform below `n`.";
  static constexpr const char* kMethod = "24 or 53 bits";
  static constexpr const char* kAccuracy =
      "chances within 2^-24 or 2^-53 of 1 / n; parts within 5 ULP, and exact "
      "on the axes";
  using Value = Canonical<T>;
  using DefaultValue = Complex<double>;
  using Real = RealOf<T>;

  Real n = 2;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("n", n,
          Required(sizeof(Real) == 4
                       ? Limits<Real>{1, 256, "from 1 to 256 for complex64"}
                       : Limits<Real>{1, 0x1p24, "from 1 to 2^24"}));
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(math::Round(read(n)) == read(n), "n must be a whole number");
  }

  // Angles are counted in steps of a quarter turn over n, so they are whole.
  template <typename X>
  struct Sampler {
    using Kind = DirectInPairs<WordFor<Real>, variates::SharedUniform>;
    X n, inverse;

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F u) const {
      return Sine(Fma(Choose(u), 4, n));
    }
    template <typename F>
    PHILOX_FORCE_INLINE F TransformImaginary(F u) const {
      return Sine(Choose(u) * 4);
    }

    // floor(n u), of the exact product.
    template <typename F>
    PHILOX_FORCE_INLINE F Choose(F u) const {
      const F nearest = math::Round(u * n);
      return Select(Fma(u, n, -nearest) < 0, nearest - 1, nearest);
    }

    // For an angle from 0 to 5 n.
    template <typename F>
    PHILOX_FORCE_INLINE F Sine(F angle) const {
      const F folded = Select(angle > n * 3, angle - n * 4,
                              Select(angle > n, n * 2 - angle, angle));
      return Select(Abs(folded) == n,
                    math::FlipSign(F(1), math::ToBits(folded)),
                    math::SinHalfPi(folded * inverse));
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(n))>{read(n), 1 / read(n)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_ROOTS_OF_UNITY_H_

#ifndef PHILOX_DISTRIBUTIONS_MAXWELL_H_
#define PHILOX_DISTRIBUTIONS_MAXWELL_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {

// The length of a vector of three normals with deviation `scale`.
template <typename T>
struct Maxwell {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "maxwell";
  static constexpr const char* kDoc =
      "The length of a vector of three normals with deviation `scale`.";
  static constexpr const char* kMethod = "a normal and an exponential";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T scale = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("scale", scale, NonNegative<T>());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    RequireFiniteValues<T>(0, read(scale), 13, require);
  }

  // Two of the squares sum to twice an exponential. No attempt fails.
  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 2>;
    X scale;

    template <typename U>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 2>& w) const {
      const auto z = variates::TryNormal<false>(w[0]).value;
      const auto x = variates::FineExponential::From(w[1]);
      return Trial<typename U::Float>{Sqrt(Fma(z, z, x + x)) * scale, true};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(scale))>{read(scale)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_MAXWELL_H_

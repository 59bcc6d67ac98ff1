#ifndef PHILOX_DISTRIBUTIONS_EXPONENTIAL_H_
#define PHILOX_DISTRIBUTIONS_EXPONENTIAL_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {

// Exponential with mean `scale`.
template <typename T>
struct Exponential {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "exponential";
  static constexpr const char* kDoc = "Exponential with mean `scale`.";
  static constexpr const char* kMethod = "inversion, out to 22 or 36 scales";
  static constexpr const char* kAccuracy =
      "exact; steps of 2^-24 or 2^-52 near 0";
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
    RequireFiniteValues<T>(0, read(scale), variates::Exponential::kReach<T>,
                           require);
  }

  template <typename X>
  struct Sampler {
    using Kind = Direct<WordFor<T>, variates::Exponential>;
    X scale;

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F x) const {
      return x * scale;
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(scale))>{read(scale)};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_EXPONENTIAL_H_

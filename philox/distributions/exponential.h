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
  using Value = T;
  using Word = internal::UnsignedLike<T>;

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
    internal::RequireFiniteValues<T>(0, read(scale),
                                     internal::kExponentialReach<T>, require);
  }

  template <typename U>
  PHILOX_FORCE_INLINE static auto Variate(U word) {
    return internal::ExponentialVariate(word);
  }
  template <typename F>
  PHILOX_FORCE_INLINE F Shape(F x) const {
    return x * scale;
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_EXPONENTIAL_H_

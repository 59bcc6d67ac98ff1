#ifndef PHILOX_DISTRIBUTIONS_RADEMACHER_H_
#define PHILOX_DISTRIBUTIONS_RADEMACHER_H_

#include "philox/draw.h"

namespace philox {
namespace variates {

struct Sign {
  template <typename U>
  PHILOX_FORCE_INLINE static auto From(U word) {
    return math::FlipSign(typename U::Float(1), word);
  }
};

}  // namespace variates

// -1 or 1, with equal chances. T is a real type or a signed integer.
template <typename T>
struct Rademacher {
  static constexpr const char* kName = "rademacher";
  static constexpr const char* kDoc = "-1 or 1, with equal chances.";
  static constexpr const char* kMethod = "the top bit of a word";
  static constexpr const char* kAccuracy = "exact";
  using Value = Canonical<T>;
  using DefaultValue = double;
  // Integers of every width read the same words. No attempt fails.
  using Kind = internal::Conditional<
      internal::kIsFloat<Value> || internal::kIsFloat16<Value>,
      Direct<WordFor<RealOf<T>>, variates::Sign>,
      Retrying<uint32_t, 1, FirstTry::kAttempt,
               internal::Conditional<sizeof(T) == 8, uint64_t, uint32_t>>>;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename F>
  PHILOX_FORCE_INLINE F Transform(F sign) const {
    return sign;
  }
  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 1>& w) const {
    static_assert(static_cast<T>(-1) < 0, "T must have a sign.");
    return {1 - (w[0] >> 31 << 1), true};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_RADEMACHER_H_

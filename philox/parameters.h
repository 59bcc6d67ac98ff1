// How a distribution declares its parameters, and which values they may take.
//
// From this one declaration come the argument checks and their messages,
// per-element parameter arrays, Python's signature and the command's flags:
//
//   template <typename Visit>
//   PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
//     visit("low", low, philox::Finite<float>());
//     visit("high", high, philox::Finite<float>());
//   }
//
// A rule that ties parameters together is a constraint. `read(member)` gives
// the member as math::Lanes: one value, or a SIMD vector of an array's entries.
//
//   template <typename Read, typename Require>
//   PHILOX_FORCE_INLINE void Constraints(const Read& read,
//                                        Require& require) const {
//     require(read(low) <= read(high), "low must be at most high");
//   }
//
// Both members are optional.

#ifndef PHILOX_PARAMETERS_H_
#define PHILOX_PARAMETERS_H_

#include "philox/internal/rules.h"
#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox {

// Whether a call from Python may leave a parameter at its default.
enum class Presence {
  kOptional,
  kRequired,
  // Its default suits only the standard distribution, so it must be given if
  // any optional parameter is not at its own default.
  kRequiredUnlessStandard,
  kNoDefault,  // To leave it out is not to give it any value.
};

// A closed interval of allowed values, and how an error describes it.
template <typename T>
struct Limits {
  static constexpr bool kBounded = true;
  T min;
  T max;
  const char* description;
  Presence presence = Presence::kOptional;

  // False for NaN.
  template <typename X>
  PHILOX_FORCE_INLINE typename X::Mask Contain(X value) const {
    // No short circuit, which on a GPU costs more than it saves.
    const auto above = value >= min;
    const auto below = value <= max;
    return above && below;
  }
};

// For a parameter that takes any value of its type.
struct NoLimits {
  static constexpr bool kBounded = false;
  const char* description = "";
  Presence presence = Presence::kOptional;
};

template <typename AnyLimits>
PHILOX_FORCE_INLINE constexpr AnyLimits Required(
    AnyLimits limits, Presence presence = Presence::kRequired) {
  limits.presence = presence;
  return limits;
}

template <typename T>
PHILOX_FORCE_INLINE constexpr Limits<T> Finite() {
  return {-math::Format<T>::kLargest, math::Format<T>::kLargest, "finite"};
}
template <typename T>
PHILOX_FORCE_INLINE constexpr Limits<T> NonNegative() {
  return {0, math::Format<T>::kLargest, "finite and at least 0"};
}
template <typename T>
PHILOX_FORCE_INLINE constexpr Limits<T> Positive() {
  return {math::Format<T>::kTiniest, math::Format<T>::kLargest,
          "finite and above 0"};
}

// For a required parameter, such as a gamma's shape, that leaves room to
// compute with it: to multiply it by some thousands, or to add two.
template <typename T>
PHILOX_FORCE_INLINE constexpr Limits<T> UpToHuge() {
  if constexpr (sizeof(T) == 4) {
    return {0, 1e30f, "from 0 to 1e30 for float32", Presence::kRequired};
  } else {
    return {0, 1e300, "from 0 to 1e300", Presence::kRequired};
  }
}
template <typename T>
PHILOX_FORCE_INLINE constexpr Limits<T> PositiveUpToHuge() {
  return {math::Format<T>::kTiniest, UpToHuge<T>().max,
          sizeof(T) == 4 ? "above 0 and at most 1e30 for float32"
                         : "above 0 and at most 1e300",
          Presence::kRequired};
}

template <typename T>
PHILOX_FORCE_INLINE Limits<T> NotNan() {
  const T infinity = internal::BitCast<T>(math::Format<T>::kInfinity + 0);
  const T negative = (-math::Exact<T>(infinity)).raw;
  return {negative, infinity, "a number"};
}
PHILOX_FORCE_INLINE constexpr Limits<double> Probability() {
  return {0, 1, "from 0 to 1"};
}

// The constraint of values of type Value that lie within `reach` scales of
// `loc`.
template <typename Value, typename X, typename Require>
PHILOX_FORCE_INLINE void RequireFiniteValues(internal::Undeduced<X> loc,
                                             X scale,
                                             internal::Undeduced<X> reach,
                                             Require& require) {
  require(Fma(scale, reach, Abs(loc)) <= internal::kLargestOf<Value>,
          "the parameters must be small enough for every value to be finite "
          "in the output type");
}

// Whether the parameters meet their limits and constraints. Fills check this
// themselves.
template <typename D>
PHILOX_FORCE_INLINE bool IsValid(D distribution) {
  internal::BrokenRules broken;
  internal::RequireLimits(distribution, internal::ReadScalar{}, broken);
  internal::RequireConstraints(distribution, internal::ReadScalar{}, broken);
  return broken.none;
}

// The marker of an element whose parameters are not valid: one fixed NaN, the
// minimum of a signed integer, the maximum of an unsigned one, or false.
template <typename T>
PHILOX_FORCE_INLINE T InvalidValue() {
  using internal::BitCast;
  if constexpr (internal::kIsFloat<T> || internal::kIsFloat16<T>) {
    // All ones but the sign, as a GPU's own instructions make it.
    return BitCast<T>(static_cast<internal::UnsignedLike<T>>(
        ~uint64_t{0} >> (65 - 8 * sizeof(T))));
  } else if constexpr (internal::kIsComplex<T>) {
    return {InvalidValue<RealOf<T>>(), InvalidValue<RealOf<T>>()};
  } else if constexpr (internal::kIsSame<T, bool> || __is_class(T)) {
    return T{};
  } else if constexpr (static_cast<T>(-1) > 0) {
    return static_cast<T>(-1);
  } else {
    return static_cast<T>(uint64_t{1} << (8 * sizeof(T) - 1));
  }
}

}  // namespace philox

#endif  // PHILOX_PARAMETERS_H_

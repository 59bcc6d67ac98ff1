// How a distribution declares its parameters and their limits.
//
// From this one declaration come the argument checks and their messages,
// per-element parameter arrays, and the flags of the command:
//
//   template <typename Visit>
//   PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
//     visit("scale", scale, philox::NonNegative<float>());
//   }
//
// A rule that ties parameters together goes in `const char* Conflict() const`,
// which states the broken rule or returns null. Both members are optional.

#ifndef PHILOX_PARAMETERS_H_
#define PHILOX_PARAMETERS_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox {

// A closed interval of allowed values, and how an error describes it.
template <typename T>
struct Limits {
  T min;
  T max;
  const char* description;

  // False for NaN.
  PHILOX_FORCE_INLINE bool Contain(T value) const {
    // No short circuit, which on a GPU costs more than it saves.
    const bool above = math::Exact<T>(value) >= min;
    const bool below = math::Exact<T>(value) <= max;
    return above && below;
  }
  PHILOX_FORCE_INLINE bool Contain(Complex<T> value) const {
    return Contain(value.re) && Contain(value.im);
  }
};

// For a parameter that takes any value of its type.
struct NoLimits {
  const char* description = "";

  template <typename T>
  PHILOX_FORCE_INLINE bool Contain(T /*value*/) const {
    return true;
  }
};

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

template <typename T>
PHILOX_FORCE_INLINE Limits<T> NotNan() {
  const T infinity = internal::BitCast<T>(math::Format<T>::kInfinity + 0);
  const T negative = (-math::Exact<T>(infinity)).raw;
  return {negative, infinity, "a number"};
}
PHILOX_FORCE_INLINE constexpr Limits<double> Probability() {
  return {0, 1, "from 0 to 1"};
}

namespace internal {

struct LimitsCheck {
  bool all_inside = true;
  unsigned outside = 0;  // Bit i is parameter i.
  int index = 0;

  template <typename T, typename Allowed>
  PHILOX_FORCE_INLINE void operator()(const char* /*name*/, const T& value,
                                      const Allowed& limits) {
    const bool inside = limits.Contain(value);
    all_inside = all_inside && inside;
    outside |= (inside ? 0u : 1u) << index++;
  }
};

template <typename D, typename = void>
inline constexpr bool kHasParameters = false;
template <typename D>
inline constexpr bool kHasParameters<
    D, Void<decltype(Instance<D>().Parameters(Instance<LimitsCheck>()))>> =
    true;

template <typename D, typename = void>
inline constexpr bool kHasConflict = false;
template <typename D>
inline constexpr bool
    kHasConflict<D, Void<decltype(Instance<D>().Conflict())>> = true;

template <typename D, typename Visit>
PHILOX_FORCE_INLINE void VisitParameters(D& distribution, Visit& visit) {
  if constexpr (kHasParameters<D>) distribution.Parameters(visit);
}

template <typename D>
PHILOX_FORCE_INLINE const char* ConflictIn(const D& distribution) {
  if constexpr (kHasConflict<D>) {
    return distribution.Conflict();
  } else {
    return nullptr;
  }
}

// The Conflict() of values that lie within `reach` scales of `loc`.
template <typename T>
PHILOX_FORCE_INLINE const char* OverflowConflict(T loc, T scale, T reach) {
  using X = math::Exact<T>;
  return Fma(X(scale), reach, Abs(X(loc))) <= math::Format<T>::kLargest
             ? nullptr
             : "the parameters must be small enough for every value to be "
               "finite";
}

}  // namespace internal

// Whether every parameter is within its limits. Fills check this themselves.
template <typename D>
PHILOX_FORCE_INLINE bool IsValid(D distribution) {
  internal::LimitsCheck check;
  internal::VisitParameters(distribution, check);
  return check.all_inside && internal::ConflictIn(distribution) == nullptr;
}

// What an element holds when its parameters are not valid: one fixed NaN, the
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

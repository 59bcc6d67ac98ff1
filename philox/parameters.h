// How a distribution declares its parameters, and which values they may take.
//
// From this one declaration come the argument checks and their messages,
// per-element parameter arrays, and the flags of the command:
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
  const char* description = "";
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

// What `read` gives for a complex parameter.
template <typename X>
struct ComplexLanes {
  X re, im;
};

namespace internal {

// The `read` of a distribution whose parameters are all scalars.
struct ReadScalar {
  template <typename T>
  PHILOX_FORCE_INLINE math::Exact<T> operator()(const T& member) const {
    return member;
  }
  template <typename T>
  PHILOX_FORCE_INLINE ComplexLanes<math::Exact<T>> operator()(
      const Complex<T>& member) const {
    return {member.re, member.im};
  }
  // Lanes cannot be bools, so a bool is read as 0 or 1.
  PHILOX_FORCE_INLINE math::Exact<uint64_t> operator()(bool member) const {
    return member ? 1 : 0;
  }
};

// A visitor of Parameters() that calls `require(inside, description)` for each
// parameter, where `inside` says whether it is within its limits.
template <typename Read, typename Require>
struct LimitsVisitor {
  const Read& read;
  Require& require;

  template <typename T, typename Allowed>
  PHILOX_FORCE_INLINE void operator()(const char* /*name*/, const T& member,
                                      const Allowed& limits) const {
    if constexpr (kIsSame<Allowed, NoLimits>) {
      require(true, limits.description);
    } else if constexpr (kIsComplex<T>) {
      const auto [re, im] = read(member);
      require(limits.Contain(re) && limits.Contain(im), limits.description);
    } else {
      require(limits.Contain(read(member)), limits.description);
    }
  }
};

// The `require` of scalar code. It notes which rules are broken.
struct BrokenRules {
  const char* first = nullptr;
  unsigned bits = 0;  // Bit i is rule i.
  int count = 0;
  bool none = true;

  PHILOX_FORCE_INLINE void operator()(bool holds, const char* rule) {
    if (none && !holds) first = rule;
    bits |= (holds ? 0u : 1u) << count++;
    none = none && holds;
  }
};

using ScalarLimitsVisitor = LimitsVisitor<ReadScalar, BrokenRules>;

template <typename D, typename = void>
inline constexpr bool kHasParameters = false;
template <typename D>
inline constexpr bool kHasParameters<
    D,
    Void<decltype(Instance<D>().Parameters(Instance<ScalarLimitsVisitor>()))>> =
    true;

template <typename D, typename = void>
inline constexpr bool kHasConstraints = false;
template <typename D>
inline constexpr bool
    kHasConstraints<D, Void<decltype(Instance<D>().Constraints(
                           ReadScalar{}, Instance<BrokenRules>()))>> = true;

template <typename D, typename Visit>
PHILOX_FORCE_INLINE void VisitParameters(D& distribution, Visit& visit) {
  if constexpr (kHasParameters<D>) distribution.Parameters(visit);
}

template <typename D, typename Read, typename Require>
PHILOX_FORCE_INLINE void RequireLimits(D& distribution, const Read& read,
                                       Require& require) {
  LimitsVisitor<Read, Require> visitor = {read, require};
  VisitParameters(distribution, visitor);
}

template <typename D, typename Read, typename Require>
PHILOX_FORCE_INLINE void RequireConstraints(const D& distribution,
                                            const Read& read,
                                            Require& require) {
  if constexpr (kHasConstraints<D>) distribution.Constraints(read, require);
}

// The constraint of values of type Value that lie within `reach` scales of
// `loc`.
template <typename Value, typename X, typename Require>
PHILOX_FORCE_INLINE void RequireFiniteValues(Undeduced<X> loc, X scale,
                                             Undeduced<X> reach,
                                             Require& require) {
  require(Fma(scale, reach, Abs(loc)) <= kLargestOf<Value>,
          "the parameters must be small enough for every value to be finite "
          "in the output type");
}

}  // namespace internal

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

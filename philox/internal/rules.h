// Runs the Parameters() and Constraints() of philox/parameters.h.

#ifndef PHILOX_INTERNAL_RULES_H_
#define PHILOX_INTERNAL_RULES_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox::internal {

// What `read` gives for a complex parameter.
template <typename X>
struct ComplexLanes {
  X re, im;
};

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
    if constexpr (!Allowed::kBounded) {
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

template <typename D>
using CallsParameters = decltype(Instance<D>().Parameters(
    Instance<LimitsVisitor<ReadScalar, BrokenRules>>()));
template <typename D>
using CallsConstraints =
    decltype(Instance<D>().Constraints(ReadScalar{}, Instance<BrokenRules>()));
template <typename D>
using CallsConflict = decltype(Instance<D>().Conflict());

template <typename D>
inline constexpr bool kHasParameters = kCompiles<CallsParameters, D>;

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
  static_assert(!kCompiles<CallsConflict, D>,
                "Conflict() would never be checked. State its rules in "
                "Constraints(); see philox/parameters.h.");
  if constexpr (kCompiles<CallsConstraints, D>) {
    distribution.Constraints(read, require);
  }
}

}  // namespace philox::internal

#endif  // PHILOX_INTERNAL_RULES_H_

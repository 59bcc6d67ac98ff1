#ifndef PHILOX_DISTRIBUTIONS_TRIAL_COUNT_H_
#define PHILOX_DISTRIBUTIONS_TRIAL_COUNT_H_

#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox {

// A whole parameter, such as a binomial's `n`. It holds a double, as arrays of
// them do, but braces take an integer for it too, which they would refuse to
// narrow to a double.
struct TrialCount {
  double value;

  // NOLINTBEGIN(google-explicit-constructor): it stands for a double.
  template <typename Number>
  PHILOX_FORCE_INLINE constexpr TrialCount(Number trials)
      : value(static_cast<double>(trials)) {}
  PHILOX_FORCE_INLINE constexpr operator double() const { return value; }
  // NOLINTEND(google-explicit-constructor)
};
template <>
struct CanonicalType<TrialCount> {
  using Type = double;
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_TRIAL_COUNT_H_

// Counts of events.

#ifndef PHILOX_FAMILIES_COUNTS_H_
#define PHILOX_FAMILIES_COUNTS_H_

#include "philox/distributions/binomial.h"
#include "philox/distributions/poisson.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct CountsFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Poisson, CountTypes>,
      Over<Binomial, CountTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_COUNTS_H_

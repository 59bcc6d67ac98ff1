// Counts of trials, of ranks and of items from an urn.

#ifndef PHILOX_FAMILIES_TRIALS_H_
#define PHILOX_FAMILIES_TRIALS_H_

#include "philox/distributions/geometric.h"
#include "philox/distributions/hypergeometric.h"
#include "philox/distributions/log_series.h"
#include "philox/distributions/negative_binomial.h"
#include "philox/distributions/zipf.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct TrialsFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Geometric, CountTypes>,
      Over<NegativeBinomial, CountTypes>,
      Over<Hypergeometric, CountTypes>,
      Over<LogSeries, CountTypes>,
      TypeList<Zipf<int64_t>>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_TRIALS_H_

// Inversions by a power or a logarithm.

#ifndef PHILOX_FAMILIES_POWERS_H_
#define PHILOX_FAMILIES_POWERS_H_

#include "philox/distributions/logistic.h"
#include "philox/distributions/pareto.h"
#include "philox/distributions/power.h"
#include "philox/distributions/triangular.h"
#include "philox/distributions/weibull.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct PowersFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Logistic, FloatTypes>,
      Over<Pareto, FloatTypes>,
      Over<Power, FloatTypes>,
      Over<Weibull, FloatTypes>,
      Over<Triangular, FloatTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_POWERS_H_

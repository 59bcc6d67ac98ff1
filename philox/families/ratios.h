// More that is made from gammas: logarithms, sums and ratios.

#ifndef PHILOX_FAMILIES_RATIOS_H_
#define PHILOX_FAMILIES_RATIOS_H_

#include "philox/distributions/fisher_f.h"
#include "philox/distributions/generalized_normal.h"
#include "philox/distributions/log_gamma.h"
#include "philox/distributions/noncentral_chi_square.h"
#include "philox/distributions/noncentral_f.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct RatiosFamily {
  // clang-format off
  using Distributions = Concat<
      Over<LogGamma, FloatTypes>,
      Over<GeneralizedNormal, FloatTypes>,
      Over<NoncentralChiSquare, FloatTypes>,
      Over<FisherF, FloatTypes>,
      Over<NoncentralF, FloatTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_RATIOS_H_

// Distributions that invert their distribution function.

#ifndef PHILOX_FAMILIES_INVERSION_H_
#define PHILOX_FAMILIES_INVERSION_H_

#include "philox/distributions/cauchy.h"
#include "philox/distributions/exponential.h"
#include "philox/distributions/gumbel.h"
#include "philox/distributions/laplace.h"
#include "philox/distributions/rayleigh.h"
#include "philox/distributions/truncated_normal.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct InversionFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Exponential, FloatTypes>,
      Over<Gumbel, FloatTypes>,
      Over<Laplace, FloatTypes>,
      Over<Cauchy, FloatTypes>,
      Over<Rayleigh, FloatTypes>,
      Over<TruncatedNormal, RealTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_INVERSION_H_

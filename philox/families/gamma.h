// The gamma, and what is made from gammas.

#ifndef PHILOX_FAMILIES_GAMMA_H_
#define PHILOX_FAMILIES_GAMMA_H_

#include "philox/distributions/beta.h"
#include "philox/distributions/chi_square.h"
#include "philox/distributions/gamma.h"
#include "philox/distributions/student_t.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct GammaFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Gamma, FloatTypes>,
      Over<Beta, FloatTypes>,
      Over<ChiSquare, FloatTypes>,
      Over<StudentT, FloatTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_GAMMA_H_

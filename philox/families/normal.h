// The normal, and what is made from one.

#ifndef PHILOX_FAMILIES_NORMAL_H_
#define PHILOX_FAMILIES_NORMAL_H_

#include "philox/distributions/lognormal.h"
#include "philox/distributions/normal.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct NormalFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Normal, InexactTypes>,
      Over<LogNormal, FloatTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_NORMAL_H_

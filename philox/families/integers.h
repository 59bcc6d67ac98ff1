// Uniform integers.

#ifndef PHILOX_FAMILIES_INTEGERS_H_
#define PHILOX_FAMILIES_INTEGERS_H_

#include "philox/distributions/integers.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct IntegersFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Integers, IntegerTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_INTEGERS_H_

// Uniform floats.

#ifndef PHILOX_FAMILIES_UNIFORM_H_
#define PHILOX_FAMILIES_UNIFORM_H_

#include "philox/distributions/uniform.h"
#include "philox/distributions/uniform_positive.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct UniformFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Uniform, InexactTypes>,
      Over<UniformPositive, FloatTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_UNIFORM_H_

// TensorFlow's distributions, in the types that it has kernels for.

#ifndef PHILOX_FAMILIES_TENSORFLOW_H_
#define PHILOX_FAMILIES_TENSORFLOW_H_

#include "philox/compat/tensorflow_distributions.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct TensorflowFamily {
  // clang-format off
  using Distributions = Concat<
      Over<compat::tensorflow::Uniform, RealTypes>,
      Over<compat::tensorflow::Normal, RealTypes>,
      Over<compat::tensorflow::TruncatedNormal, RealTypes>,
      Over<compat::tensorflow::UniformInt, CountTypes>,
      Over<compat::tensorflow::UniformFullInt, TypeList<int32_t, int64_t, uint32_t, uint64_t>>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_TENSORFLOW_H_

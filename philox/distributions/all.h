// The one list of distributions. Whatever is on it is compiled into the SIMD
// and CUDA kernels, and offered by the command.

#ifndef PHILOX_DISTRIBUTIONS_ALL_H_
#define PHILOX_DISTRIBUTIONS_ALL_H_

#include "philox/compat/tensorflow_distributions.h"
#include "philox/distributions/bits.h"
#include "philox/distributions/normal.h"
#include "philox/distributions/uniform.h"
#include "philox/distributions/uniform_positive.h"
#include "philox/portability.h"
#include "philox/type_list.h"
#include "philox/value_types.h"

namespace philox::internal {

using UnsignedTypes = TypeList<uint8_t, uint16_t, uint32_t, uint64_t>;
using FloatTypes = TypeList<float, double>;
using InexactTypes =
    TypeList<float, double, Half, BFloat16, Complex<float>, Complex<double>>;

// clang-format off
using Distributions = Concat<
    Over<Bits, UnsignedTypes>,
    compat::tensorflow::Distributions,
    Over<Uniform, InexactTypes>,
    Over<UniformPositive, FloatTypes>,
    Over<Normal, InexactTypes>>;
// clang-format on

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_ALL_H_

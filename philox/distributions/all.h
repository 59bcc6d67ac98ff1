// The one list of distributions. Whatever is on it is compiled into the SIMD
// and CUDA kernels, and offered by the command.

#ifndef PHILOX_DISTRIBUTIONS_ALL_H_
#define PHILOX_DISTRIBUTIONS_ALL_H_

#include "philox/compat/tensorflow_distributions.h"
#include "philox/distributions/bernoulli.h"
#include "philox/distributions/bernoulli_bits.h"
#include "philox/distributions/beta.h"
#include "philox/distributions/binomial.h"
#include "philox/distributions/bits.h"
#include "philox/distributions/cauchy.h"
#include "philox/distributions/chi_square.h"
#include "philox/distributions/exponential.h"
#include "philox/distributions/gamma.h"
#include "philox/distributions/gumbel.h"
#include "philox/distributions/integers.h"
#include "philox/distributions/laplace.h"
#include "philox/distributions/lognormal.h"
#include "philox/distributions/normal.h"
#include "philox/distributions/poisson.h"
#include "philox/distributions/student_t.h"
#include "philox/distributions/truncated_normal.h"
#include "philox/distributions/uniform.h"
#include "philox/distributions/uniform_positive.h"
#include "philox/portability.h"
#include "philox/type_list.h"
#include "philox/value_types.h"

namespace philox::internal {

using UnsignedTypes = TypeList<uint8_t, uint16_t, uint32_t, uint64_t>;
using IntegerTypes =
    Concat<TypeList<int8_t, int16_t, int32_t, int64_t>, UnsignedTypes>;
using CountTypes = TypeList<int32_t, int64_t>;
using FloatTypes = TypeList<float, double>;
using InexactTypes =
    TypeList<float, double, Half, BFloat16, Complex<float>, Complex<double>>;

// clang-format off
using Distributions = Concat<
    Over<Bits, UnsignedTypes>,
    Over<Uniform, InexactTypes>,
    Over<UniformPositive, FloatTypes>,
    Over<Normal, InexactTypes>,
    Over<Integers, IntegerTypes>,
    TypeList<Bernoulli, BernoulliBits>,
    Over<Poisson, CountTypes>,
    Over<Binomial, CountTypes>,
    Over<Exponential, FloatTypes>,
    Over<LogNormal, FloatTypes>,
    Over<Gumbel, FloatTypes>,
    Over<Laplace, FloatTypes>,
    Over<Cauchy, FloatTypes>,
    Over<TruncatedNormal, FloatTypes>,
    Over<Gamma, FloatTypes>,
    Over<Beta, FloatTypes>,
    Over<ChiSquare, FloatTypes>,
    Over<StudentT, FloatTypes>,
    compat::tensorflow::Distributions>;
// clang-format on

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_ALL_H_

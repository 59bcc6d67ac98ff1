// Signs, angles, and lengths that come from normals.

#ifndef PHILOX_FAMILIES_DIRECTIONS_H_
#define PHILOX_FAMILIES_DIRECTIONS_H_

#include "philox/distributions/maxwell.h"
#include "philox/distributions/rademacher.h"
#include "philox/distributions/roots_of_unity.h"
#include "philox/distributions/von_mises.h"
#include "philox/distributions/wald.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct DirectionsFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Rademacher, Concat<RealTypes, TypeList<int8_t, int32_t, int64_t>>>,
      Over<RootsOfUnity, TypeList<Complex<float>, Complex<double>>>,
      Over<VonMises, FloatTypes>,
      Over<Maxwell, FloatTypes>,
      Over<Wald, FloatTypes>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_DIRECTIONS_H_

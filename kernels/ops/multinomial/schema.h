#ifndef PHILOX_KERNELS_OPS_MULTINOMIAL_SCHEMA_H_
#define PHILOX_KERNELS_OPS_MULTINOMIAL_SCHEMA_H_

#include "philox/kernels/plan/plan.h"
#include "philox/kernels/registry/describe.h"
#include "philox/ops/multinomial.h"

namespace philox::internal {

// In the order of their schemas.
using Splits = TypeList<MultinomialSplit, HypergeometricSplit>;

// A row of floats or of doubles.
struct MassRow {
  uint64_t first;
  int64_t stride;
  bool is_wide;

  PHILOX_FORCE_INLINE double operator[](uint64_t j) const {
    const int64_t at = static_cast<int64_t>(j) * stride;
    return is_wide
               ? AsPointer<double>(first)[at]
               : math::ToDouble(math::Exact<float>(AsPointer<float>(first)[at]))
                     .raw;
  }
};

// What a kernel needs to know of a call, beside its layout.
struct MultinomialCall {
  int masses, counts;  // The places of the two arguments.
  bool has_wide_masses;
  double count;

  PHILOX_FORCE_INLINE MassRow MassesAt(const RowLayout& layout,
                                       const RowPosition& at) const {
    return {masses == 0 ? at.arrays[0] : at.arrays[1], layout.row.stride,
            has_wide_masses};
  }
  // Only a multinomial's can be an array.
  PHILOX_FORCE_INLINE double CountAt(const RowLayout& layout,
                                     const RowPosition& at) const {
    return counts == 0 && layout.origin.arrays[0] != 0
               ? *AsPointer<double>(at.arrays[0])
               : count;
  }
};

struct MultinomialPlan : RowPlan {
  MultinomialCall call;
};

MultinomialPlan PlanMultinomial(const Request& request);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_MULTINOMIAL_SCHEMA_H_

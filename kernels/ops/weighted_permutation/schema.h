// The order is that of a race: by log(weight) + noise, in float64, so that it
// has no ties to speak of among billions of items, and no weight underflows.

#ifndef PHILOX_KERNELS_OPS_WEIGHTED_PERMUTATION_SCHEMA_H_
#define PHILOX_KERNELS_OPS_WEIGHTED_PERMUTATION_SCHEMA_H_

#include <cstdint>

#include "philox/distributions/gumbel.h"
#include "philox/kernels/ops/categorical/schema.h"
#include "philox/ops/sample.h"

namespace philox::internal {

// The sort keys of an item that has no weight, and of one that is not valid.
inline constexpr uint64_t kWeightlessKey = 0;
inline constexpr uint64_t kBadWeightKey = UINT64_MAX;

// An integer that sorts as the score does. `word` is the item's, of
// Bits<uint64_t>.
template <typename F>
PHILOX_FORCE_INLINE typename F::Unsigned WeightKey(F weight,
                                                   typename F::Unsigned word) {
  using Format = math::Format<double>;
  using U = typename F::Unsigned;
  const auto tiny = weight < Format::kSmallestNormal;
  const F log = math::Log(Select(tiny, weight * 0x1p64, weight)) -
                Select(tiny, F(64 * math::kLn2<double>), 0);
  const U bits = math::ToBits(log + variates::Gumbel::From(word) + 0);
  const U key = bits ^ ((0 - (bits >> 63)) | Format::kSign);
  return Select(NonNegative<double>().Contain(weight),
                Select(weight == 0, kWeightlessKey, key), kBadWeightKey);
}

// Its `call` is that of a categorical with these weights.
CategoricalPlan PlanWeightedPermutation(const Request& request);

template <typename T>
PHILOX_FORCE_INLINE CategoryRow<T> WeightsOf(const RowLayout& layout) {
  return {AsPointer<T>(layout.origin.arrays[0]), layout.row.stride};
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_WEIGHTED_PERMUTATION_SCHEMA_H_

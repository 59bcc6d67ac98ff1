#ifndef PHILOX_KERNELS_OPS_PERMUTATION_SCHEMA_H_
#define PHILOX_KERNELS_OPS_PERMUTATION_SCHEMA_H_

#include <cstdint>

#include "philox/internal/type_list.h"
#include "philox/kernels/plan/plan.h"
#include "philox/ops/permutation.h"

namespace philox::internal {

using PermutationTypes = TypeList<int32_t, int64_t, uint32_t, uint64_t>;

// A permutation is planned as a fill with this many positions to a block.
inline constexpr int kPositionsPerBlock = 4;

struct PermutationPlan : FillPlan {
  Shuffle shuffle;
};

PermutationPlan PlanPermutation(const Request& request);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_PERMUTATION_SCHEMA_H_

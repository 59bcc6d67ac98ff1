#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_DRAW_CUH_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_DRAW_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/ops/categorical/schema.h"

namespace philox::internal {

// How many of a lane's running sums are at most `threshold`.
template <int kCount>
__device__ __forceinline__ uint32_t
CountUpTo(const Array<uint64_t, kCount>& sums, uint64_t threshold) {
  uint32_t count = 0;
#pragma unroll
  for (const uint64_t sum : sums) count += sum <= threshold ? 1 : 0;
  return count;
}

// Calls `find(out, threshold)` for draw `i` of an item, unless that gets the
// marker.
template <typename Find>
__device__ __forceinline__ void DrawOrMark(const CategoricalCall& call,
                                           const DeviceRows& rows,
                                           const Row& item, uint32_t i,
                                           uint64_t total, const Find& find) {
  const RowPosition at = rows.layout.DrawAt(item, i);
  const auto [index, in_range] = GlobalIndex::Of(at, rows.layout.list);
  if (total == 0 || !in_range) {
    return call.StoreMarker(rows.layout.report, at.out);
  }
  find(at.out, CategoricalThreshold(total, rows.state.ForRow(at.entry), index));
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_DRAW_CUH_

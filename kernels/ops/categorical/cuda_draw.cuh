// What all of a categorical's CUDA kernels share.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_DRAW_CUH_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_DRAW_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/cuda/internal/slot_isa.cuh"
#include "philox/kernels/ops/categorical/schema.h"

namespace philox::internal {

// A lane loads this many consecutive entries at once, and a warp a strip of
// them.
constexpr int kLoaded = 4;
constexpr uint32_t kStrip = kLoaded * kWarpSize;

// A row, on a GPU.
template <typename T>
struct DeviceRow {
  using X = math::Exact<RealOf<T>>;
  CategoryRow<T> row;
  X lowest;
  RowScale<X> scale = {};

  __device__ DeviceRow(const CategoricalCall& call, const RowLayout& layout,
                       const Row& item)
      : row(call.RowAt<T>(layout, item.at)),
        lowest(LowestEntry<X>(call.logits)) {}

  __device__ __forceinline__ Array<X, kLoaded> Load(uint32_t j,
                                                    uint32_t end) const {
    return LoadReals<kLoaded>(row.entries, row.stride, j, end, lowest);
  }

  // Sets the scale, from each thread's own peak.
  template <typename Group>
  __device__ __forceinline__ void Scale(Group& group, X peak,
                                        const CategoricalCall& call,
                                        const RowLayout& layout,
                                        const Row& item) {
    scale = RowScale<X>::For(
        group.Reduce(peak, [](X a, X b) { return AtLeast(a, b); }), call.logits,
        call.TemperatureAt<RealOf<T>>(layout, item.at));
  }
};

// Calls `visit(fraction)` for each entry. It asks once what kind they are.
template <typename X, typename Visit>
__device__ __forceinline__ void ForEachFraction(
    const RowScale<X>& scale, const Array<X, kLoaded>& entries,
    const Visit& visit) {
  using Lanes = math::Lanes<typename X::Element, SlotIsa<kLoaded>>;
  const Lanes fractions = scale.Fraction(BitCast<Lanes>(entries));
#pragma unroll
  for (int i = 0; i < kLoaded; ++i) visit(X(fractions.raw[i]));
}

// The running sums of their weights. They go on from `sum`, which advances.
template <typename X>
__device__ __forceinline__ Array<uint64_t, kLoaded> RunningSums(
    const RowScale<X>& scale, const Array<X, kLoaded>& entries, uint64_t& sum) {
  Array<uint64_t, kLoaded> sums;
  int i = 0;
  ForEachFraction(scale, entries, [&](X fraction) {
    sums[i++] = sum += scale.WeightOf(fraction);
  });
  return sums;
}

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

// Categorical draws on a GPU, from rows that fit in the registers of a warp.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_SHORT_ROWS_CUH_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_SHORT_ROWS_CUH_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/ops/categorical/cuda_draw.cuh"

namespace philox::internal {

// A lane's stretch of a row: `loads` times kLoaded entries, from `first`.
template <typename T, int kMostLoads>
class Stretch {
 public:
  using X = math::Exact<RealOf<T>>;

  __device__ __forceinline__ void Load(const DeviceRow<T>& row, uint32_t first,
                                       uint32_t end, int loads) {
    first_ = first;
    loads_ = loads;
    ForEachLoad(
        [&](int l) { entries_[l] = row.Load(first + l * kLoaded, end); });
  }

  __device__ __forceinline__ X Peak(X lowest) const {
    X peak = lowest;
    ForEachLoad([&](int l) {
#pragma unroll
      for (const X x : entries_[l]) peak = RaisePeak(peak, x, lowest);
    });
    return peak;
  }

  // Makes the running sums, which Find needs, and returns the last.
  __device__ __forceinline__ uint64_t Sum(const RowScale<X>& scale) {
    uint64_t sum = 0;
    ForEachLoad(
        [&](int l) { sums_[l] = RunningSums(scale, entries_[l], sum); });
    return sum;
  }

  __device__ __forceinline__ uint32_t Find(uint64_t threshold) const {
    uint32_t category = first_;
    ForEachLoad([&](int l) { category += CountUpTo(sums_[l], threshold); });
    return category;
  }

 private:
  template <typename Visit>
  __device__ __forceinline__ void ForEachLoad(const Visit& visit) const {
#pragma unroll
    for (int l = 0; l < kMostLoads && (l == 0 || l < loads_); ++l) visit(l);
  }

  uint32_t first_;
  int loads_;
  Array<Array<X, kLoaded>, kMostLoads> entries_;
  Array<Array<uint64_t, kLoaded>, kMostLoads> sums_;
};

// Each lane of a group keeps the running sums of its own stretch.
template <typename T>
struct DrawOnLanes {
  CategoricalCall call;
  int loads;  // Those that a lane needs.

  __device__ void operator()(const LaneGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    DeviceRow<T> row(call, rows.layout, item);
    Stretch<T, kEntriesPerLane / kLoaded> stretch;
    stretch.Load(row, group.rank() * loads * kLoaded, Low(rows.layout.row.size),
                 loads);
    row.Scale(group, stretch.Peak(row.lowest), call, rows.layout, item);
    const uint64_t own = stretch.Sum(row.scale);
    const Prefix prefix = group.PrefixSum(own);

#pragma unroll 1
    for (uint32_t i = 0; i < item.draws; ++i) {
      DrawOrMark(call, rows, item, i, row.scale.valid ? prefix.total : 0,
                 [&](uint64_t out, uint64_t threshold) {
                   threshold -= prefix.before;
                   // Else another lane has it.
                   if (threshold < own) {
                     call.Store(out, stretch.Find(threshold));
                   }
                 });
    }
  }
};

// With a few entries in a row, Philox is most of the work. If the rows have one
// draw each, and consecutive indices, four of them share those blocks.
inline bool AreTinyRows(const DeviceRows& rows) {
  const RowLayout& layout = rows.layout;
  return layout.row.size <= kLongestTinyRow && layout.rows >= kLeastTinyRows &&
         layout.draws == 1 && layout.loops.rank == layout.draw_rank + 1 &&
         layout.loops.axes[layout.draw_rank].step.index == 1 &&
         layout.list.indices.size == 0 && !rows.state.batch;
}

// A thread takes the rows of one block.
template <typename T, int kLoads>
__global__ void __launch_bounds__(kLaneGroupThreads)
    TinyRowKernel(const CategoricalCall call,
                  const __grid_constant__ DeviceRows rows,
                  const RowPosition step) {
  constexpr int kSlots = kValuesPerBlock<IntegerBelow>;
  const RowLayout& layout = rows.layout;
  // The first block may start before the first row.
  const uint64_t first = kSlots * ThreadInGrid() - layout.origin.index % kSlots;
  if (first + kSlots >= layout.rows + kSlots) return;
  RowPosition start = layout.origin;
  start.Move(step, first);
  const auto for_each_row = [&](const auto& visit) {
    Row item = {start, 0, 1};
#pragma unroll
    for (int slot = 0; slot < kSlots; ++slot, item.at.Move(step, 1)) {
      if (first + slot < layout.rows) {
        visit(slot, item, DeviceRow<T>(call, layout, item));
      }
    }
  };
  WaitForPreviousKernel();

  Array<Stretch<T, kLoads>, kSlots> stretches;
  for_each_row([&](int slot, const Row& /*item*/, const DeviceRow<T>& row) {
    stretches[slot].Load(row, 0, Low(layout.row.size), kLoads);
  });
  Slots<IntegerBelow> words(
      Source::At(rows.state.ForRow(0), start.index / kSlots));
  // Every total is wide, so all slots need the first retry block too.
  words.FirstAttempt(Prepare(IntegerBelow{UINT64_MAX}), 0);
  for_each_row([&](int slot, const Row& item, DeviceRow<T> row) {
    const LaneGroup alone(1);
    row.Scale(alone, stretches[slot].Peak(row.lowest), call, layout, item);
    if (!row.scale.valid) return call.StoreMarker(layout.report, item.at.out);
    const IntegerBelow below = {stretches[slot].Sum(row.scale)};
    call.Store(item.at.out,
               stretches[slot].Find(words.At(Prepare(below), slot)));
  });
}

template <typename T>
void LaunchOnTinyRows(const CategoricalCall& call, const DeviceRows& rows,
                      const Launcher& on) {
  const RowLayout& layout = rows.layout;
  Grid grid = GridFor(layout.rows / kValuesPerBlock<IntegerBelow> + 2,
                      kLaneGroupThreads);
  grid.dependent_launch = CurrentDevice().has_clusters;
  on.Launch(layout.row.size <= kLoaded
                ? TinyRowKernel<T, 1>
                : TinyRowKernel<T, kLongestTinyRow / kLoaded>,
            grid, kLaneGroupThreads, call, rows,
            layout.loops.axes[layout.draw_rank].step);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_SHORT_ROWS_CUH_

#include <algorithm>
#include <cstdint>

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/ops/categorical/cuda_draw.cuh"
#include "philox/kernels/ops/categorical/cuda_table.cuh"
#include "philox/kernels/ops/categorical/schema.h"

namespace philox::internal {

namespace {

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

// Each lane keeps the running sums of its own stretch of a short row.
template <typename T>
struct DrawOnLanes {
  using X = math::Exact<RealOf<T>>;
  static constexpr int kLoads = kEntriesPerLane / kLoaded;
  CategoricalCall call;
  int loads;  // Those that a lane needs.

  __device__ void operator()(const LaneGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    DeviceRow<T> row(call, rows.layout, item);
    const uint32_t first = group.rank() * loads * kLoaded;
    Array<Array<X, kLoaded>, kLoads> entries;
    X peak = row.lowest;
#pragma unroll
    for (int l = 0; l < kLoads && l < loads; ++l) {
      entries[l] = row.Load(first + l * kLoaded, Low(rows.layout.row.size));
    }
#pragma unroll
    for (int l = 0; l < kLoads && l < loads; ++l) {
#pragma unroll
      for (const X x : entries[l]) peak = RaisePeak(peak, x, row.lowest);
    }
    row.Scale(group, peak, call, rows.layout, item);

    Array<Array<uint64_t, kLoaded>, kLoads> sums;
    uint64_t own = 0;
#pragma unroll
    for (int l = 0; l < kLoads && l < loads; ++l) {
#pragma unroll
      for (int i = 0; i < kLoaded; ++i) {
        sums[l][i] = own += row.scale.Weight(entries[l][i]);
      }
    }
    const Prefix prefix = group.PrefixSum(own);

#pragma unroll 1
    for (uint32_t i = 0; i < item.draws; ++i) {
      DrawOrMark(call, rows, item, i, row.scale.valid ? prefix.total : 0,
                 [&](uint64_t out, uint64_t threshold) {
                   threshold -= prefix.before;
                   if (threshold >= own) return;  // Another lane has it.
                   uint32_t category = first;
#pragma unroll
                   for (int l = 0; l < kLoads && l < loads; ++l) {
                     category += CountUpTo(sums[l], threshold);
                   }
                   call.Store(out, category);
                 });
    }
  }
};

// Each thread block takes a slice of the row, and keeps its running sum at the
// end of each chunk. Every one makes each draw's threshold, and that whose
// slice has it finds the chunk, and sums that chunk again entry by entry.
template <typename T>
struct DrawOnBlocks {
  using X = math::Exact<RealOf<T>>;
  CategoricalCall call;
  uint32_t size;
  bool many_draws;  // If so, a thread takes a draw, and else a warp.
  uint32_t slice = 0;
  uint32_t chunk = 0;

  size_t Configure(GroupSize group) {
    const auto round_up = [](uint32_t n) {
      return (n + kStrip - 1) / kStrip * kStrip;
    };
    slice = round_up((size - 1) / group.blocks + 1);
    chunk = (slice - 1) / (many_draws ? kManyChunks : kFewChunks) + 1;
    // A warp's chunk ends in shuffles, which two strips make up for.
    if (!many_draws) {
      chunk = std::max(chunk, slice > 16 * kStrip ? 2 * kStrip : kStrip);
    }
    if (chunk >= kStrip) chunk = round_up(chunk);
    return ((slice - 1) / chunk + 2) * sizeof(uint64_t);
  }

  __device__ void operator()(BlockGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    // sums[c] is the running sum before chunk c.
    extern __shared__ uint64_t sums[];
    DeviceRow<T> row(call, rows.layout, item);
    const uint32_t begin = min(size, group.block_rank() * slice);
    const uint32_t end = min(size, begin + slice);
    const uint32_t chunks = (end - begin + chunk - 1) / chunk;

    X peak = row.lowest;
#pragma unroll 4
    for (uint32_t j = begin + threadIdx.x * kLoaded; j < end;
         j += blockDim.x * kLoaded) {
#pragma unroll
      for (const X x : row.Load(j, end)) peak = RaisePeak(peak, x, row.lowest);
    }
    row.Scale(group, peak, call, rows.layout, item);
    SumChunks(row, begin, end, chunks, sums + 1);
    const uint64_t all = Accumulate(group, chunks, sums);
    const uint64_t total = row.scale.valid ? all : 0;

    const uint32_t sharers = many_draws ? 1 : kWarpSize;
#pragma unroll 1
    for (uint32_t i = threadIdx.x / sharers; i < item.draws;
         i += blockDim.x / sharers) {
      DrawOrMark(
          call, rows, item, i, total, [&](uint64_t out, uint64_t threshold) {
            if (threshold < sums[0] || threshold >= sums[chunks]) return;
            const uint32_t c = FirstAbove(
                threshold, chunks, [&](uint32_t j) { return sums[j + 1]; });
            const uint32_t first = begin + c * chunk;
            if (!many_draws) {
              return FindAsWarp(row, first, end, threshold - sums[c], out);
            }
            call.Store(out, chunk == 1 ? first
                                       : row.row.Find(row.scale, first,
                                                      threshold - sums[c]));
          });
    }
  }

  __device__ __forceinline__ void SumChunks(const DeviceRow<T>& row,
                                            uint32_t begin, uint32_t end,
                                            uint32_t chunks,
                                            uint64_t* sums) const {
    // A thread sums a short chunk, and a warp a long one. They go backwards,
    // since the slice's end is what the L1 cache still holds.
    const bool by_thread = chunk < kStrip;
    const LaneGroup sharers(by_thread ? 1 : kWarpSize);
    const uint32_t shift = by_thread ? 0 : 5;
    for (uint32_t c = chunks - 1 - (threadIdx.x >> shift); c < chunks;
         c -= blockDim.x >> shift) {
      const uint32_t stop = min(end, begin + (c + 1) * chunk);
      WeightSum<typename X::Unsigned> sum;
#pragma unroll 2
      for (uint32_t j = begin + c * chunk + sharers.rank() * kLoaded; j < stop;
           j += sharers.size() * kLoaded) {
#pragma unroll
        for (const X x : row.Load(j, stop)) sum.Add(row.scale.Fraction(x));
      }
      uint64_t total = sum.Total(sum.high.raw, sum.low.raw);
      if (!by_thread) {
        total = LaneGroup().Reduce(
            total, [](uint64_t a, uint64_t b) { return a + b; });
      }
      if (sharers.rank() == 0) sums[c] = total;
    }
    __syncthreads();
  }

  // Turns the chunks' sums into running ones, and returns the row's total.
  __device__ __forceinline__ static uint64_t Accumulate(BlockGroup& group,
                                                        uint32_t chunks,
                                                        uint64_t* sums) {
    const uint32_t each = (chunks + blockDim.x - 1) / blockDim.x;
    const uint32_t first = min(chunks, threadIdx.x * each);
    const uint32_t stop = min(chunks, first + each);
    uint64_t own = 0;
    for (uint32_t c = first; c < stop; ++c) own += sums[c + 1];
    auto [running, total] = group.PrefixSum(own);
    if (threadIdx.x == 0) sums[0] = running;
    for (uint32_t c = first; c < stop; ++c) {
      sums[c + 1] = running += sums[c + 1];
    }
    __syncthreads();
    return total;
  }

  // Stores the first category from `j` on at which the running sum passes
  // `threshold`.
  __device__ __forceinline__ void FindAsWarp(const DeviceRow<T>& row,
                                             uint32_t j, uint32_t end,
                                             uint64_t threshold,
                                             uint64_t out) const {
    const LaneGroup warp;
    for (j += warp.rank() * kLoaded;; j += kStrip) {
      const auto entries = row.Load(j, end);
      Array<uint64_t, kLoaded> sums;
      uint64_t own = 0;
#pragma unroll
      for (int i = 0; i < kLoaded; ++i) {
        sums[i] = own += row.scale.Weight(entries[i]);
      }
      const auto [before, total] = warp.PrefixSum(own);
      if (threshold - before < own) {
        call.Store(out, j + CountUpTo(sums, threshold - before));
      }
      if (threshold < total) return;
      threshold -= total;
    }
  }
};

template <typename T>
void LaunchDraws(const CategoricalCall& call, DeviceRows rows,
                 const Launcher& on) {
  RowLayout& layout = rows.layout;
  const uint32_t size = Low(layout.row.size);
  const uint64_t busy = kBusyWarps * kWarpSize;
  if (size <= kEntriesPerLane * kWarpSize && layout.draws <= kLoaded) {
    // As few lanes as hold the row, unless that would leave the GPU idle.
    uint32_t lanes = 1;
    while (lanes < kWarpSize &&
           lanes * (layout.rows * lanes < busy ? kLoaded : kEntriesPerLane) <
               size) {
      lanes *= 2;
    }
    const int loads = static_cast<int>((size - 1) / (lanes * kLoaded) + 1);
    return LaunchOnLanes(DrawOnLanes<T>{call, loads}, lanes, rows, on);
  }

  // Each item sums its row anew, so a row has no more than fill the GPU.
  const uint64_t most_items =
      std::max<uint64_t>(2 * busy / kUsualCategoricalThreads / layout.rows, 1);
  layout.CutDraws(Low(std::clamp<uint64_t>(layout.draws / most_items + 1,
                                           kDrawsPerThreadBlock, INT32_MAX)));
  uint64_t threads = std::clamp<uint64_t>(
      busy / layout.items(), size / kEntriesPerThread, size / kLoaded);
  const bool many_draws =
      layout.draws_per_item >
      std::clamp<uint64_t>(threads, kWarpSize, kUsualCategoricalThreads) /
          kWarpSize * 4;
  if (many_draws) {
    threads = std::max<uint64_t>(
        threads,
        std::min<uint64_t>(layout.draws_per_item, kUsualCategoricalThreads));
  }
  const GroupSize group =
      many_draws ? GroupSize::For(threads, kMaxRowThreads)
                 : GroupSize::ForRows(layout.items(), size, kWarpSize,
                                      kMostEntriesPerThread);
  LaunchOnBlocks(DrawOnBlocks<T>{call, size, many_draws}, group, rows, on);
}

void RunWithTable(const Request& request, const cuda::Options& options) {
  const TablePlan plan = PlanTable(request);
  const CudaCall call(plan.row, request.state, options);
  const bool few_draws =
      plan.builds && plan.draws.out.size != 0 &&
      plan.draws.out.size <= kMostDrawsPerPart * plan.sizes.part_count();
  if (plan.builds) {
    plan.row.call.VisitRowType([&](auto zero) {
      using T = decltype(zero);
      few_draws ? DrawFromPartsOnCuda<T>(plan, call)
                : BuildTableOnCuda<T>(plan, call);
    });
  }
  if (few_draws) return;
  VisitPlace(CountTypes{}, request, [&](auto type) {
    DrawFromTableOnCuda<typename decltype(type)::Type>(plan, call);
  });
}

}  // namespace

template <>
void RunModuleOnCuda<CategoricalOp>(const Request& request,
                                    const cuda::Options& options) {
  if (UsesTable(request, kLeastDrawsForGpuTable, kLeastSizeForGpuTable)) {
    return RunWithTable(request, options);
  }
  CategoricalPlan plan = PlanCategorical(request);
  const CudaCall call(plan, request.state, options);
  plan.layout.report = call.report();
  call.WithState([&](const StateInput& state) {
    plan.call.VisitRowType([&](auto zero) {
      LaunchDraws<decltype(zero)>(plan.call, {state, plan.layout}, call);
    });
    return false;
  });
}

}  // namespace philox::internal

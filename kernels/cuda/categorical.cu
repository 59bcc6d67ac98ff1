#include <algorithm>
#include <cstdint>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/op_plans.h"
#include "philox/kernels/op_rows.h"
#include "philox/ops/categorical.h"

namespace philox::internal {
namespace {

constexpr uint32_t kDrawsPerItem = 4096;
constexpr uint32_t kMaxChunks = 1024;
// Rows up to this long, if drawn from once, get a thread each.
constexpr int64_t kShortRow = 64;
// Rows of this length or more get the largest thread block.
constexpr int64_t kLongRow = 16384;

template <typename T>
__global__ void ShortRowsKernel(const CategoricalDraws<T> draws,
                                const __grid_constant__ DeviceFill fill) {
  if (ThreadInGrid() >= fill.layout.items) return;
  const Position run = fill.Locate(ThreadInGrid(), true);
  const auto item = draws.ItemAt(fill.layout, run);
  draws.Store(fill.layout, item.out,
              item.listed ? DrawCategory(item.row, draws.size, draws.logits,
                                         item.temperature,
                                         fill.state.ForRow(run.row), item.first)
                          : -1);
}

// The exact sum of the weights of entries [begin, end), by one warp.
template <typename T>
__device__ uint64_t SumChunk(const CategoryRow<T>& row,
                             const RowScale<RealOf<T>>& scale, uint32_t begin,
                             uint32_t end) {
  WeightSum<typename math::Exact<RealOf<T>>::Unsigned> sum;
#pragma unroll 8
  for (uint32_t j = begin + threadIdx.x % kWarpSize; j < end; j += kWarpSize) {
    sum.Add(scale.Fraction(row[j]));
  }
  uint64_t total = sum.Total(sum.high.raw, sum.low.raw);
  for (int apart = kWarpSize / 2; apart != 0; apart /= 2) {
    total += __shfl_xor_sync(~0u, total, apart);
  }
  return total;
}

// A row that a whole warp searches for one draw, 32 entries at a time.
template <typename T>
struct WarpRow {
  CategoryRow<T> row;
  uint32_t size;

  __device__ uint32_t Find(const RowScale<RealOf<T>>& scale, uint32_t j,
                           uint64_t target) const {
    for (;; j += kWarpSize) {
      const uint64_t sum = SumChunk(row, scale, j, min(size, j + kWarpSize));
      if (sum > target) return row.Find(scale, j, target);
      target -= sum;
    }
  }
};

// A thread block takes one row: its peak, then its chunks' sums, then its
// draws. kPlain says that the row is contiguous logits.
template <typename T, int kThreads, bool kPlain>
__global__ void __launch_bounds__(kThreads, 2048 / kThreads)
    RowKernel(CategoricalDraws<T> draws, const uint32_t chunk_size,
              const __grid_constant__ DeviceFill fill) {
  if constexpr (kPlain) {
    draws.stride = 1;
    draws.logits = true;
  }
  using Real = RealOf<T>;
  using X = math::Exact<Real>;
  using Reduce = cub::BlockReduce<Real, kThreads>;
  using Scan = cub::BlockScan<uint64_t, kThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  constexpr int kChunksPerThread = kMaxChunks / kThreads;
  __shared__ typename Reduce::TempStorage reduce_storage;
  __shared__ typename Scan::TempStorage scan_storage;
  __shared__ uint64_t ends[kThreads][kChunksPerThread];
  __shared__ Real top;
  const Position run = fill.Locate(blockIdx.x, true);
  const auto item = draws.ItemAt(fill.layout, run);

  RowPeak<X> peak;
#pragma unroll 8
  for (uint32_t j = threadIdx.x; j < draws.size; j += kThreads) {
    peak.Add(item.row[j], draws.logits);
  }
  const Real reduced =
      Reduce(reduce_storage).Reduce(peak.top.raw, [](Real a, Real b) {
        return X(a) > b ? a : b;
      });
  if (threadIdx.x == 0) top = reduced;
  for (uint64_t& end : ends[threadIdx.x]) end = 0;
  peak.allowed = __syncthreads_and(peak.allowed) != 0;
  peak.any_finite = __syncthreads_or(peak.any_finite) != 0;
  peak.top = top;
  const auto scale = RowScale<Real>::For(peak, draws.logits, item.temperature);

  uint64_t* const sums = &ends[0][0];
  if (chunk_size == 1) {
    for (uint32_t j = threadIdx.x; j < draws.size; j += kThreads) {
      sums[j] = scale.Weight(item.row[j]);
    }
  } else {
    // Backwards, since the row's end is what the cache still holds.
    for (int c = static_cast<int>((draws.size - 1) / chunk_size -
                                  threadIdx.x / kWarpSize);
         c >= 0; c -= kThreads / kWarpSize) {
      const uint64_t sum = SumChunk(item.row, scale, c * chunk_size,
                                    min(draws.size, (c + 1) * chunk_size));
      if (threadIdx.x % kWarpSize == 0) sums[c] = sum;
    }
  }
  __syncthreads();
  Scan(scan_storage).InclusiveSum(ends[threadIdx.x], ends[threadIdx.x]);
  __syncthreads();

  const State state = fill.state.ForRow(run.row);
  if (item.count <= kThreads / kWarpSize) {
    if (threadIdx.x / kWarpSize >= item.count) return;
    draws.Draw(fill.layout, item, WarpRow<T>{item.row, draws.size}, scale, sums,
               chunk_size, state, threadIdx.x / kWarpSize);
    return;
  }
  for (uint32_t i = threadIdx.x; i < item.count; i += kThreads) {
    draws.Draw(fill.layout, item, item.row, scale, sums, chunk_size, state, i);
  }
}

template <typename T>
void LaunchDraws(const CategoricalDraws<T>& draws, DeviceFill& fill,
                 bool run_shares_row, const Stream& stream) {
  const bool many_draws = run_shares_row && fill.layout.run.extent >= kWarpSize;
  const bool short_rows = draws.size <= kShortRow && !many_draws;
  CutRuns(run_shares_row && !short_rows ? kDrawsPerItem : 1, 1, fill.layout);
  fill.SetDivisors();
  if (short_rows) {
    stream.Launch(ShortRowsKernel<T>,
                  GridFor(fill.layout.items, kGeneralThreads), kGeneralThreads,
                  draws, fill);
    return;
  }
  // Each draw goes through half a chunk alone, and each chunk ends in shuffles.
  const uint32_t least = (draws.size - 1) / kMaxChunks + 1;
  const uint32_t grain = many_draws || draws.size < kLongRow ? 32 : 256;
  const uint32_t chunk_size =
      least == 1 ? 1 : (least + grain - 1) / grain * grain;
  const unsigned grid = GridFor(fill.layout.items, 1);
  if (draws.size < kLongRow) {
    stream.Launch(RowKernel<T, 128, false>, grid, 128, draws, chunk_size, fill);
  } else {
    stream.Launch(draws.logits && draws.stride == 1 ? RowKernel<T, 1024, true>
                                                    : RowKernel<T, 1024, false>,
                  grid, 1024, draws, chunk_size, fill);
  }
}

}  // namespace

void FillOnDevice(const AnyCategorical& op, const StateArgument& state,
                  const AnyView& out, const Placement& where,
                  cudaStream_t stream, OnInvalid on_invalid) {
  const DefaultFloatMode mode;
  CategoricalPlan plan = PlanCategorical(op, state.input, out, where);
  const Stream on(stream);
  PrepareLaunch("categorical", state, on_invalid, on, plan.draws);
  state.Use(plan.draws.blocks, on, [&](const StateInput& input) {
    if (plan.draws.out.size == 0) return false;
    DeviceFill fill = {input, {}, {}, {}, plan.draws.layout};
    VisitAmong(RealTypes{}, "dtype", op.rows_dtype, [&](auto zero) {
      LaunchDraws(CategoricalDraws<decltype(zero)>::Of(op, plan), fill,
                  plan.run_shares_row, on);
    });
    return false;
  });
}

}  // namespace philox::internal

// Categorical draws on a GPU, where a thread block or a cluster takes each row.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_LONG_ROWS_CUH_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_LONG_ROWS_CUH_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/ops/categorical/cuda_draw.cuh"

namespace philox::internal {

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
        ForEachFraction(row.scale, row.Load(j, stop),
                        [&](X fraction) { sum.Add(fraction); });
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
      uint64_t own = 0;
      const auto sums = RunningSums(row.scale, row.Load(j, end), own);
      const auto [before, total] = warp.PrefixSum(own);
      if (threshold - before < own) {
        call.Store(out, j + CountUpTo(sums, threshold - before));
      }
      if (threshold < total) return;
      threshold -= total;
    }
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_LONG_ROWS_CUH_

// CUDA's skeleton for a row op; see philox/kernels/plan/row_layout.h. It gives
// each item a group of threads, and calls a functor of the op's own:
//
//   __device__ void operator()(Group& group, const DeviceRows& rows,
//                              const Row& item) const;

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_ROWS_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_ROWS_CUH_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/internal/device_facts.h"
#include "philox/kernels/cuda/internal/launcher.h"
#include "philox/kernels/cuda/internal/memory.cuh"
#include "philox/kernels/cuda/internal/row_groups.cuh"
#include "philox/kernels/cuda/internal/tuning.h"
#include "philox/kernels/plan/row_layout.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

struct DeviceRows {
  StateInput state;
  RowLayout layout;
};

// Entries [j, j + kCount) of a row as reals, with `padding` from `end` on.
template <int kCount, typename T>
__device__ __forceinline__ Array<math::Exact<RealOf<T>>, kCount> LoadReals(
    const T* row, int64_t stride, uint32_t j, uint32_t end,
    math::Exact<RealOf<T>> padding) {
  using Whole = Packet<Array<T, kCount>>;
  Array<math::Exact<RealOf<T>>, kCount> reals;
  if (stride == 1 && j + kCount <= end &&
      AddressOf(row + j) % alignof(Whole) == 0) {
    const Whole whole = *reinterpret_cast<const Whole*>(row + j);
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      reals[i] = static_cast<RealOf<T>>(whole.values[i]);
    }
  } else {
    const T* entry = row + j * stride;
#pragma unroll
    for (int i = 0; i < kCount; ++i, entry += stride) {
      reals[i] = j + i < end ? static_cast<RealOf<T>>(*entry) : padding;
    }
  }
  return reals;
}

// The groups of a warp that are past the last item must still take part in its
// shuffles. They repeat that item with no draws, and must write nothing.
template <typename Op>
__global__ void __launch_bounds__(kLaneGroupThreads)
    LaneRowKernel(const Op op, const uint32_t log_lanes,
                  const __grid_constant__ DeviceRows rows) {
  const uint64_t items = rows.layout.rows;
  const uint64_t own = ThreadInGrid() >> log_lanes;
  if ((ThreadInGrid() - threadIdx.x % kWarpSize) >> log_lanes >= items) return;
  const RowLayout& layout = rows.layout;
  const Row item = {layout.loops.Locate(layout.origin, min(own, items - 1),
                                        layout.draw_rank, layout.loops.rank),
                    0, own < items ? layout.draws_per_item : 0};
  WaitForPreviousKernel();
  const LaneGroup group(1u << log_lanes);
  op(group, rows, item);
}

// A power of two of `lanes`, up to a warp, takes each row and all of its draws.
template <typename Op>
void LaunchOnLanes(const Op& op, uint32_t lanes, DeviceRows rows,
                   const Launcher& on) {
  rows.layout.CutDraws(UINT32_MAX);
  Grid grid = GridFor(rows.layout.rows, kLaneGroupThreads / lanes);
  grid.dependent_launch = CurrentDevice().has_clusters;
  on.Launch(LaneRowKernel<Op>, grid, kLaneGroupThreads, op,
            static_cast<uint32_t>(__builtin_ctz(lanes)), rows);
}

template <typename Op>
__global__ void __launch_bounds__(kMaxRowThreads)
    BlockRowKernel(const __grid_constant__ Op op, const uint32_t log_blocks,
                   const __grid_constant__ DeviceRows rows) {
  const Row item = rows.layout.ItemAt(blockIdx.x >> log_blocks);
  BlockGroup group(1u << log_blocks);
  WaitForPreviousKernel();
  op(group, rows, item);
}

// The threads of a BlockGroup. Both are powers of two.
struct GroupSize {
  unsigned threads;  // In each thread block.
  unsigned blocks;

  uint64_t size() const { return uint64_t{threads} * blocks; }

  // For `rows` rows that are each read by the whole group. A warp has much to
  // do before and after its loop, so there are no more threads than fill the
  // GPU once, unless each would then have over `most_each` entries. A cluster
  // spreads them over multiprocessors that would be idle.
  static GroupSize ForRows(uint64_t rows, uint64_t entries,
                           unsigned least_threads, uint64_t most_each) {
    const DeviceFacts device = CurrentDevice();
    // A cluster must lie in one GPC, so few large ones fit at once.
    const unsigned most_blocks = !device.has_clusters ? 1
                                 : rows <= kMostRowsForLargeClusters
                                     ? kMaxCluster
                                     : kPortableCluster;
    GroupSize group = {least_threads, 1};
    while (group.blocks < most_blocks &&
           2 * rows * group.blocks <= device.multiprocessors &&
           entries > kLeastEntriesForThreadBlock * group.blocks) {
      group.blocks *= 2;
    }
    while (group.threads <
           (group.blocks > 2 ? kMaxRowThreads / 2 : kMaxRowThreads)) {
      const bool has_room = 2 * rows * group.size() <=
                            uint64_t{device.multiprocessors} * kMaxRowThreads;
      if (entries <=
          (has_room ? kLeastEntriesForThread : most_each) * group.size()) {
        break;
      }
      group.threads *= 2;
    }
    return group;
  }

  // About `wanted` threads, in thread blocks of `usual` if a cluster allows.
  static GroupSize For(uint64_t wanted, unsigned usual) {
    const unsigned most_blocks = CurrentDevice().has_clusters ? kMaxCluster : 1;
    GroupSize size = {kWarpSize, 1};
    while (size.size() < wanted) {
      if (size.threads >= usual && size.blocks < most_blocks) {
        size.blocks *= 2;
      } else if (size.threads < kMaxRowThreads) {
        size.threads *= 2;
      } else {
        break;
      }
    }
    return size;
  }
};

// A thread block or a cluster takes each item of a cut layout. First
// `op.Configure(size)` fits the op to its group, and returns the bytes of
// dynamic shared memory that it needs.
template <typename Op>
void LaunchOnBlocks(Op op, GroupSize size, const DeviceRows& rows,
                    const Launcher& on) {
  const auto launch = [&] {
    Grid grid = GridFor(rows.layout.items() * size.blocks, 1);
    grid.shared_bytes = op.Configure(size);
    grid.cluster = size.blocks;
    grid.dependent_launch = CurrentDevice().has_clusters;
    // Asking takes as long as a launch, so each thread asks once for a device.
    thread_local int allowed_on = -1;
    if (size.blocks > kPortableCluster &&
        allowed_on != CurrentDevice().number) {
      allowed_on = CurrentDevice().number;
      cuda::Check(cudaFuncSetAttribute(
                      BlockRowKernel<Op>,
                      cudaFuncAttributeNonPortableClusterSizeAllowed, 1),
                  "allow a large cluster");
    }
    on.Launch(BlockRowKernel<Op>, grid, size.threads, op,
              static_cast<uint32_t>(__builtin_ctz(size.blocks)), rows);
  };
  for (; size.blocks > 1; size.blocks /= 2) {
    if (Launcher::TryCluster(launch)) return;
  }
  launch();
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_ROWS_CUH_

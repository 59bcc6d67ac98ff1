// The kernel for any layout and any parameters. Its pieces are one block long,
// and a thread takes one at a time.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_GENERAL_KERNEL_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_GENERAL_KERNEL_CUH_

#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/cuda/internal/fill_launch.h"
#include "philox/kernels/cuda/internal/memory.cuh"
#include "philox/kernels/plan/fill_slots.h"

namespace philox::internal {

// Calls `body(source, piece, position)` for each block of this thread. Finding
// the first takes divisions, and the later ones only sums. With kSmallBody it
// is worth compiling the body a second time, in a loop with less to do.
template <typename Value, int kK, bool kSmallBody, typename Body>
__device__ __forceinline__ void ForEachBlock(const DeviceFill& fill,
                                             bool has_arrays,
                                             const Body& body) {
  const Layout& layout = fill.layout;
  if (ThreadInGrid() >= layout.items) return;
  FillPosition item = layout.Locate(ThreadInGrid(), has_arrays);
  const State state = fill.state.ForRow(item.entry);
  const auto& [extent, step] = fill.thread_loop;
  if (kSmallBody && layout.list.indices.data == nullptr && step.in_run == 0 &&
      step.index % kK == 0) {
    // All of this thread's pieces cover the same slots.
    Piece piece = layout.Enter(item, kK, 1, has_arrays);
    if (piece.count == 0) return;
#pragma unroll 1
    for (; item.in_thread < extent; item.Move(step, 1, has_arrays)) {
      body(Source::At(state, piece.block), piece, item);
      piece.block += step.index / kK;
    }
    return;
  }
#pragma unroll 1
  for (; item.in_thread < extent; item.Move(step, 1, has_arrays)) {
    FillPosition at = item;
    const Piece piece = layout.Enter(at, kK, 1, has_arrays);
    if (!piece.in_range) {
      StoreMarkers<Value>(layout, at.out, 0, piece.count, 1);
    } else if (piece.count != 0) {
      body(Source::At(state, piece.block), piece, at);
    }
  }
}

// In a grid of one thread block, __syncthreads says when every thread has read
// its state. So the kernel can advance them, which saves launching another.
__device__ inline void AdvanceIfAlone(const DeviceFill& fill) {
  if (!fill.state.advance) return;
  __syncthreads();
#pragma unroll 1
  for (uint64_t i = threadIdx.x; i < fill.state.words.count; i += blockDim.x) {
    fill.state.words.Advance(fill.blocks, i);
  }
}

template <typename D>
__global__ void __launch_bounds__(kGeneralThreads,
                                  BestGeneralThreadBlocksPerSm<D>())
    GeneralKernel(const __grid_constant__ SamplerOf<D> sampler,
                  const __grid_constant__ D distribution,
                  const __grid_constant__ DeviceFill fill) {
  using Value = typename D::Value;
  const Layout& layout = fill.layout;
  if (SamplesWholeBlocks<D>(layout)) {
    ForEachBlock<Value, kValuesPerBlock<D>, kIsDirect<D>>(
        fill, false,
        [&](const Source& source, const Piece& piece, const FillPosition& at) {
          StorePiece(SampleBlock<D>(sampler, source), piece, at.out,
                     layout.run.step.out);
        });
  } else {
    ForEachBlock<Value, kValuesPerBlock<D>, false>(
        fill, layout.has_arrays,
        [&](const Source& source, const Piece& piece, const FillPosition& at) {
          FillSlots(distribution, sampler, layout, source, piece.skip,
                    piece.count, at);
        });
  }
  AdvanceIfAlone(fill);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_GENERAL_KERNEL_CUH_

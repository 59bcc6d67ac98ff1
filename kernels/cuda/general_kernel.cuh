// The kernel for any layout and any parameters: a block for each thread.

#ifndef PHILOX_KERNELS_CUDA_GENERAL_KERNEL_CUH_
#define PHILOX_KERNELS_CUDA_GENERAL_KERNEL_CUH_

#include <cstdint>

#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/fill_block.h"
#include "philox/parameters.h"
#include "philox/sampler.h"

namespace philox::internal {

// The widest store that divides `bytes`.
__host__ __device__ constexpr size_t StoreWidth(size_t bytes) {
  return bytes % 16 == 0 ? 16 : bytes & (0 - bytes);
}

// Values that are stored with as few instructions as their size allows.
template <typename Values>
struct alignas(StoreWidth(sizeof(Values))) Packet {
  Values values;
};

template <typename Value>
__device__ void StoreInvalid(uint64_t out, uint64_t step, uint32_t first,
                             uint32_t count, uint32_t stride) {
#pragma unroll 1
  for (uint32_t i = first; i < count; i += stride) {
    *AsPointer<Value>(out + i * step) = InvalidValue<Value>();
  }
}

template <bool kSlotBySlot, typename D>
__device__ __forceinline__ void FillBlockAt(const D& distribution,
                                            const SamplerOf<D>& sampler,
                                            const Layout& layout,
                                            const State& state, Position at) {
  using Value = typename D::Value;
  using Whole = Packet<BlockValues<D>>;
  uint64_t index;
  const bool listed = layout.FindRun(at, index);
  const Piece piece = layout.PieceOf(index, at.piece, kValuesPerBlock<D>, 1);
  if (piece.count == 0) return;
  at.Move(layout.run.step, piece.start, kSlotBySlot && layout.has_arrays);
  const uint64_t step = layout.run.step.out;
  if (!listed) return StoreInvalid<Value>(at.out, step, 0, piece.count, 1);

  const Source source = Source::At(state, piece.block);
  if constexpr (kSlotBySlot) {
    FillSlots(distribution, sampler, layout, source, piece.skip, piece.count,
              at);
  } else {
    const BlockValues<D> values = SampleBlock<D>(sampler, source);
    if (piece.count == kValuesPerBlock<D> && step == sizeof(Value) &&
        at.out % alignof(Whole) == 0) {
      *AsPointer<Whole>(at.out) = {values};
    } else {
      StoreSlots(values, piece.skip, piece.count, at.out, step);
    }
  }
}

// Finding an item takes divisions. The thread's later ones take only sums.
template <bool kSlotBySlot, typename D>
__device__ __forceinline__ void FillItem(const D& distribution,
                                         const SamplerOf<D>& sampler,
                                         const DeviceFill& fill) {
  const bool has_arrays = kSlotBySlot && fill.layout.has_arrays;
  Position at = fill.Locate(ThreadInGrid(), has_arrays);
  const State state = fill.state.ForRow(at.row);
#pragma unroll 1
  for (; at.lap < fill.loop.extent; at.Move(fill.loop.step, 1, has_arrays)) {
    FillBlockAt<kSlotBySlot>(distribution, sampler, fill.layout, state, at);
  }
}

template <typename D>
__global__ void __launch_bounds__(kGeneralThreads)
    GeneralKernel(const __grid_constant__ SamplerOf<D> sampler,
                  const __grid_constant__ D distribution,
                  const __grid_constant__ DeviceFill fill) {
  if (ThreadInGrid() < fill.layout.items) {
    if (SamplesWholeBlocks<D>(fill.layout)) {
      FillItem<false>(distribution, sampler, fill);
    } else {
      FillItem<true>(distribution, sampler, fill);
    }
  }
  // A lone thread block knows when all have read the state, and so saves the
  // launch of a second kernel.
  if (fill.state.advance) {
    __syncthreads();
#pragma unroll 1
    for (uint64_t i = threadIdx.x; i < fill.state.words.count;
         i += blockDim.x) {
      fill.state.words.Advance(fill.blocks, i);
    }
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_GENERAL_KERNEL_CUH_

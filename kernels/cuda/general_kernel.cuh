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

// Writes a piece's part of a block's values, with one store if it can.
template <typename Value, int kK>
__device__ __forceinline__ void StorePiece(const Array<Value, kK>& values,
                                           const Piece& piece, uint64_t out,
                                           uint64_t step) {
  using Whole = Packet<Array<Value, kK>>;
  if (piece.count == kK && step == sizeof(Value) && out % alignof(Whole) == 0) {
    *AsPointer<Whole>(out) = {values};
  } else {
    StoreSlots(values, piece.skip, piece.count, out, step);
  }
}

// Calls `body(source, piece, position)` for each block of this thread. Finding
// the first takes divisions, and the later ones only sums. A small body is
// compiled twice.
template <typename Value, int kK, bool kSmallBody, typename Body>
__device__ __forceinline__ void ForEachBlock(const DeviceFill& fill,
                                             bool has_arrays,
                                             const Body& body) {
  const Layout& layout = fill.layout;
  if (ThreadInGrid() >= layout.items) return;
  Position run = fill.Locate(ThreadInGrid(), has_arrays);
  const State state = fill.state.ForRow(run.row);
  const Position& step = fill.loop.step;
  if (kSmallBody && layout.list.indices.data == nullptr && step.piece == 0 &&
      step.index % kK == 0) {
    // All of this thread's pieces have one shape.
    Piece piece = layout.Enter(run, kK, 1, has_arrays);
    if (piece.count == 0) return;
#pragma unroll 1
    for (; run.lap < fill.loop.extent; run.Move(step, 1, has_arrays)) {
      body(Source::At(state, piece.block), piece, run);
      piece.block += step.index / kK;
    }
    return;
  }
#pragma unroll 1
  for (; run.lap < fill.loop.extent; run.Move(step, 1, has_arrays)) {
    Position at = run;
    const Piece piece = layout.Enter(at, kK, 1, has_arrays);
    if (!piece.listed) {
      layout.report.Send();
      StoreInvalid<Value>(at.out, layout.run.step.out, 0, piece.count, 1);
    } else if (piece.count != 0) {
      body(Source::At(state, piece.block), piece, at);
    }
  }
}

// A lone thread block knows when all have read the state, and so saves the
// launch of a second kernel.
__device__ inline void AdvanceIfAlone(const DeviceFill& fill) {
  if (!fill.state.advance) return;
  __syncthreads();
#pragma unroll 1
  for (uint64_t i = threadIdx.x; i < fill.state.words.count; i += blockDim.x) {
    fill.state.words.Advance(fill.blocks, i);
  }
}

template <typename D>
__global__ void __launch_bounds__(kGeneralThreads, 3)
    GeneralKernel(const __grid_constant__ SamplerOf<D> sampler,
                  const __grid_constant__ D distribution,
                  const __grid_constant__ DeviceFill fill) {
  using Value = typename D::Value;
  const Layout& layout = fill.layout;
  if (SamplesWholeBlocks<D>(layout)) {
    ForEachBlock<Value, kValuesPerBlock<D>, kKindOf<D> == SamplerKind::kDirect>(
        fill, false,
        [&](const Source& source, const Piece& piece, const Position& at) {
          StorePiece(SampleBlock<D>(sampler, source), piece, at.out,
                     layout.run.step.out);
        });
  } else {
    ForEachBlock<Value, kValuesPerBlock<D>, false>(
        fill, layout.has_arrays,
        [&](const Source& source, const Piece& piece, const Position& at) {
          FillSlots(distribution, sampler, layout, source, piece.skip,
                    piece.count, at);
        });
  }
  AdvanceIfAlone(fill);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_GENERAL_KERNEL_CUH_

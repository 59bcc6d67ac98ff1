// The kernel for small, contiguous outputs: one launch, with little to set up.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_FLAT_KERNEL_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_FLAT_KERNEL_CUH_

#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/cuda/internal/fill_launch.h"
#include "philox/kernels/cuda/internal/memory.cuh"

namespace philox::internal {

// A kernel may advance its state only once all of its threads have read it.
// Every thread arrives at the cluster's barrier just after its read, and the
// first thread block waits there when its own work is done. A grid of one
// thread block needs only __syncthreads.
__device__ inline void ArriveAfterRead() {
#if __CUDA_ARCH__ >= 900
  if (gridDim.x > 1) __cluster_barrier_arrive();
#endif
}
__device__ inline void WaitForReads() {
#if __CUDA_ARCH__ >= 900
  if (gridDim.x > 1) return __cluster_barrier_wait();
#endif
  __syncthreads();
}

// Each character of a kernel's name adds over a nanosecond to its launch. So
// this one is named for the distribution, and keeps the sampler's long name
// out.
template <typename D>
struct FlatSampler {
  SamplerOf<D> sampler;
};

template <typename D>
__global__ void __launch_bounds__(kGeneralThreads, kFlatThreadBlocksPerSm)
    FlatKernel(const __grid_constant__ FlatSampler<D> own,
               const FlatFill fill) {
  const SamplerOf<D>& sampler = own.sampler;
  using Value = typename D::Value;
  constexpr uint32_t kK = kValuesPerBlock<D>;
  WaitForPreviousKernel();
  const State state =
      fill.words.counter == nullptr ? fill.value : fill.words.Load();
  if (fill.advance != 0) ArriveAfterRead();

  const uint32_t end = fill.piece.skip + fill.piece.count;
#pragma unroll 1
  for (uint32_t i = Low(ThreadInGrid()); i * kK < end;
       i += gridDim.x * blockDim.x) {
    const uint32_t skip = i == 0 ? fill.piece.skip : 0;
    const Piece piece = {fill.piece.block + i, skip,
                         min(kK, end - i * kK) - skip, true};
    const Source source = Source::At(state, piece.block);
    const uint64_t out =
        fill.out + uint64_t{i * kK + skip - fill.piece.skip} * sizeof(Value);
    // A retrying sampler is too large to compile once for each slot.
    if constexpr (kIsRetrying<D>) {
      Slots<D> slots(source);
#pragma unroll 1
      for (uint32_t j = 0; j < piece.count; ++j) {
        AsPointer<Value>(out)[j] =
            slots.At(sampler, static_cast<int>(skip + j));
      }
    } else {
      StorePiece(SampleBlock<D>(sampler, source), piece, out, sizeof(Value));
    }
  }

  if (fill.advance == 0 || blockIdx.x != 0) return;
  WaitForReads();
  if (threadIdx.x == 0) fill.words.StoreCounter(Skip(state, fill.advance));
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_FLAT_KERNEL_CUH_

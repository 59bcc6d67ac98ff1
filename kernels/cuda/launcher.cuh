// Instantiates a distribution's two kernels.

#ifndef PHILOX_KERNELS_CUDA_LAUNCHER_CUH_
#define PHILOX_KERNELS_CUDA_LAUNCHER_CUH_

#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/general_kernel.cuh"
#include "philox/kernels/cuda/run_kernel.cuh"
#include "philox/kernels/cuda/stream.h"
#include "philox/kernels/descriptor.h"
#include "philox/sampler.h"

namespace philox::internal {

template <typename D>
void LaunchFill(const void* erased, const DeviceFill& fill, FillKernel kernel,
                unsigned grid, const Stream& stream) {
  const D distribution = Unerase<D>(erased);
  const SamplerOf<D> sampler = PrepareIfValid(distribution);
  if (kernel == FillKernel::kGeneral) {
    stream.Launch(GeneralKernel<D>, grid, kGeneralThreads, sampler,
                  distribution, fill);
  } else if constexpr (ChunkBlocks(sizeof(BlockValues<D>)) != 0) {
    stream.Launch(RunKernel<D>, grid, kRunWarps * kWarpSize, sampler, fill);
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_LAUNCHER_CUH_

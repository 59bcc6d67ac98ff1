// Instantiates a distribution's general kernel and run kernel.

#ifndef PHILOX_KERNELS_CUDA_LAUNCHER_CUH_
#define PHILOX_KERNELS_CUDA_LAUNCHER_CUH_

#include "philox/kernels/cuda/bernoulli_filler.cuh"
#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/general_kernel.cuh"
#include "philox/kernels/cuda/run_kernel.cuh"
#include "philox/kernels/cuda/stream.h"
#include "philox/kernels/cuda/table_filler.cuh"
#include "philox/kernels/descriptor.h"
#include "philox/sampler.h"

namespace philox::internal {

// Another run kernel for each type would double the build, so only those that
// have PrepareLanes get one for arrays.
template <typename D>
inline constexpr bool kRunsWithArrays = kLaneParameters<D> != 0;

template <typename D>
void LaunchScalarRuns(const SamplerOf<D>& sampler, const DeviceFill& fill,
                      const Grid& grid, const Stream& stream) {
  const ScalarFiller<D> filler = {{}, sampler};
  if constexpr (kSamplesCounts<D>) {
    if (sampler.WalksFromZero()) {
      return LaunchRuns(TableFiller<D>{filler}, fill, grid, stream);
    }
  } else if constexpr (kIsSame<D, TruncatedNormal<float>>) {
    if (sampler.method == InversionFiller::kMethod) {
      return LaunchRuns(InversionFiller{filler}, fill, grid, stream);
    }
  }
  if constexpr (kIsSame<D, Bernoulli>) {
    LaunchRuns(BernoulliFiller{filler}, fill, grid, stream);
  } else if constexpr (ChunkBlocks(sizeof(BlockValues<D>)) != 0) {
    LaunchRuns(filler, fill, grid, stream);
  }
}

template <typename D>
void LaunchFill(const void* erased, const DeviceFill& fill, FillKernel kernel,
                const Grid& grid, const Stream& stream) {
  const D distribution = Unerase<D>(erased);
  const SamplerOf<D> sampler = PrepareIfValid(distribution);
  if (kernel == FillKernel::kGeneral) {
    stream.Launch(GeneralKernel<D>, grid, kGeneralThreads, sampler,
                  distribution, fill);
  } else if (fill.layout.has_arrays) {
    if constexpr (kRunsWithArrays<D>) {
      LaunchRuns(ArrayFiller<D>{{}, distribution, fill.layout.report}, fill,
                 grid, stream);
    }
  } else {
    LaunchScalarRuns<D>(sampler, fill, grid, stream);
  }
}

// Launchers::best_rounds, as measured on an H100.
template <typename D>
inline constexpr unsigned kBestRounds =
    kIsRawBits<D>                                                 ? 8
    : kKindOf<D> == SamplerKind::kDirect || kIsSame<D, Bernoulli> ? 48
                                                                  : 32;
template <typename T>
inline constexpr unsigned kBestRounds<Uniform<T>> = sizeof(T) >= 4 ? 8 : 48;
template <typename T>
inline constexpr unsigned kBestRounds<UniformPositive<T>> = 8;
template <typename T>
inline constexpr unsigned kBestRounds<Integers<T>> = 16;

template <typename D>
inline constexpr Launchers kLaunchers = {
    LaunchFill<D>,
    !kRunsWithArrays<D>                  ? ArraysInRuns::kNone
    : kKindOf<D> == SamplerKind::kDirect ? ArraysInRuns::kAny
                                         : ArraysInRuns::kOtherThanOutput,
    kBestRounds<D>};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_LAUNCHER_CUH_

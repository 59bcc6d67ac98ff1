// Instantiates the kernels of a distribution. Run kernels for scalar parameters
// are compiled for its sampler, so distributions with the same one share them.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_FILL_KERNELS_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_FILL_KERNELS_CUH_

#include "philox/draw.h"
#include "philox/kernels/cuda/internal/array_filler.cuh"
#include "philox/kernels/cuda/internal/bernoulli_filler.cuh"
#include "philox/kernels/cuda/internal/fill_launch.h"
#include "philox/kernels/cuda/internal/flat_kernel.cuh"
#include "philox/kernels/cuda/internal/general_kernel.cuh"
#include "philox/kernels/cuda/internal/run_kernel.cuh"
#include "philox/kernels/cuda/internal/table_filler.cuh"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/prepared.h"

namespace philox::internal {

// Three samplers have fillers of their own. They are only declared here, so
// that editing one does not rebuild every kernel.
template <typename X>
struct BernoulliSampler;
template <typename X, bool kMirrors>
struct CountSampler;
template <typename X>
struct TruncatedNormalSampler;

// For a truncated normal by inversion, which never fails.
template <typename D>
struct InversionFiller : ScalarFiller<D> {
  static constexpr bool kDefers = false;
  static constexpr int kUnroll = 2;

  __device__ __forceinline__ auto Try(const Source& source,
                                      NoInputs none) const {
    ScalarFiller<D> known = *this;
    known.sampler.inverts = true;  // The compiler now drops the other methods.
    return known.Try(source, none);
  }
};

template <typename D>
void LaunchScalarRuns(const ScalarFiller<D>& filler, const DeviceFill& fill,
                      const Grid& grid, const Launcher& on) {
  using S = SamplerOf<D>;
  using Double = math::Exact<double>;
  if constexpr (kIsSame<S, CountSampler<Double, false>> ||
                kIsSame<S, CountSampler<Double, true>>) {
    if (filler.sampler.WalksFromZero()) {
      return LaunchRuns(TableFiller<D>{filler}, fill, grid, on);
    }
  } else if constexpr (kIsSame<S, TruncatedNormalSampler<math::Exact<float>>>) {
    if (filler.sampler.inverts) {
      return LaunchRuns(InversionFiller<D>{filler}, fill, grid, on);
    }
  }
  if constexpr (kIsSame<S, BernoulliSampler<Double>>) {
    LaunchRuns(BernoulliFiller<D>{filler}, fill, grid, on);
  } else {
    LaunchRuns(filler, fill, grid, on);
  }
}

// The functions of FillKernels. Their context is the distribution's bytes.
template <typename D>
struct DistributionKernels {
  static SamplerOf<D> SamplerFor(const void* scalars) {
    return PrepareIfValid(FromBytes<D>(scalars));
  }

  static void Flat(const void* scalars, const FlatFill& fill, const Grid& grid,
                   const Launcher& on) {
    on.Launch(FlatKernel<D>, grid, kGeneralThreads,
              FlatSampler<D>{SamplerFor(scalars)}, fill);
  }

  static void General(const void* scalars, const DeviceFill& fill,
                      const Grid& grid, const Launcher& on) {
    const SamplerOf<D> sampler = SamplerFor(scalars);
    if constexpr (kHasParameters<D>) {
      on.Launch(GeneralKernel<D>, grid, kGeneralThreads, sampler,
                FromBytes<D>(scalars), fill);
    } else {
      on.Launch(GeneralKernel<PreparedOf<D>>, grid, kGeneralThreads, sampler,
                PreparedOf<D>{sampler}, fill);
    }
  }

  static void ScalarRuns(const void* scalars, const DeviceFill& fill,
                         const Grid& grid, const Launcher& on) {
    LaunchScalarRuns<PreparedOf<D>>({{}, SamplerFor(scalars)}, fill, grid, on);
  }

  static void ArrayRuns(const void* scalars, const DeviceFill& fill,
                        const Grid& grid, const Launcher& on) {
    LaunchRuns(ArrayFiller<D>{{}, FromBytes<D>(scalars)}, fill, grid, on);
  }

  static FillKernels ForScalars(const void* scalars) {
    FillKernels kernels = {scalars, General};
    kernels.best_steps = BestSteps<D>();
    kernels.packet_blocks = ScalarFiller<PreparedOf<D>>::kPacketBlocks;
    if constexpr (ScalarFiller<PreparedOf<D>>::kPacketBlocks != 0) {
      kernels.runs = ScalarRuns;
    }
    return kernels;
  }

  static FillKernels ForArrays(const void* scalars, bool in_place) {
    FillKernels kernels = {scalars, General};
    kernels.best_steps = BestSteps<D>();
    kernels.packet_blocks = ArrayFiller<D>::kPacketBlocks;
    if constexpr (kHasPrepare<D> && FillerBase<D>::kPacketBlocks != 0) {
      if (!in_place || !ArrayFiller<D>::kDefers) kernels.runs = ArrayRuns;
    }
    return kernels;
  }
};

template <typename D, bool kRegistered>
void FillOnCuda(const Request& request, const cuda::Options& options) {
  using Kernels = DistributionKernels<D>;
  const FillPlan plan = PlanFill(request);
  const void* const scalars = request.arguments.scalars();
  FillKernels kernels = Kernels::ForScalars(scalars);
  if constexpr (kHasParameters<D>) {
    if (plan.layout.has_arrays) {
      kernels = Kernels::ForArrays(scalars, plan.in_place);
    }
  }
  if constexpr (kRegistered) kernels.flat = Kernels::Flat;
  kernels.are_the_librarys = kRegistered;
  LaunchFill(plan, kernels, CudaCall(plan, request.state, options));
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_FILL_KERNELS_CUH_

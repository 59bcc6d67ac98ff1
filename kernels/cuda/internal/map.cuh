// CUDA's skeleton for a map: an op whose element combines an entry of its first
// argument with one draw of noise. See philox/ops/map.h.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_MAP_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_MAP_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/fill_launch.h"
#include "philox/kernels/cuda/internal/general_kernel.cuh"
#include "philox/kernels/cuda/internal/run_kernel.cuh"
#include "philox/ops/map.h"

namespace philox::internal {

template <typename Map>
struct MapFiller : FillerBase<typename Map::Noise> {
  using Input = typename Map::Input;
  using Value = typename Map::Value;
  static constexpr int kK = kValuesPerBlock<typename Map::Noise>;
  static constexpr int kPacketBlocks = BlocksForWideStore(kK * sizeof(Value));
  // In place, a later retry would find its input overwritten.
  static constexpr bool kDefers = false;
  static constexpr bool kReadsArrays = true;
  static constexpr int kUnroll = 1;
  Map map;
  SamplerOf<typename Map::Noise> sampler;

  __device__ __forceinline__ Entries<Input, kK> Read(const WarpTile& tile,
                                                     uint32_t block) const {
    if constexpr (kK * sizeof(Input) * kPacketBlocks == 16) {
      // One load in flight is too few, so also fetch what the lane needs later,
      // if the input is dense. A prefetch of any other address does no harm.
      const uint32_t later = (block + 2 * kWarpSize) * kK;
      if (tile.Holds(later)) {
        asm volatile("prefetch.L2 [%0];"
                     :
                     : "l"(tile.at.arrays[0] + later * sizeof(Input)));
      }
    }
    return tile.Load<Input, kK>(0, block);
  }

  __device__ __forceinline__ auto Try(const Source& source,
                                      const Entries<Input, kK>& entries) const {
    const auto inputs = BitCast<Array<Input, kK>>(entries);
    const auto noise = SampleBlock<typename Map::Noise>(sampler, source);
    Tried<Array<Value, kK>> tried;
#pragma unroll
    for (int i = 0; i < kK; ++i) {
      tried.values[i] = ApplyMap(map, inputs[i], noise[i]);
      tried.has_bad_entry |= Map::IsBad(inputs[i]);
    }
    return tried;
  }
};

template <typename Map>
__global__ void __launch_bounds__(kGeneralThreads)
    GeneralMapKernel(const MapFiller<Map> filler,
                     const __grid_constant__ DeviceFill fill) {
  constexpr int kK = MapFiller<Map>::kK;
  const Layout& layout = fill.layout;
  ForEachBlock<typename Map::Value, kK, true>(
      fill, true,
      [&](const Source& source, const Piece& piece, FillPosition at) {
        const uint64_t out = at.out;
        at.Move(layout.run.step, uint64_t{0} - piece.skip);
        const auto tried = filler.Try(
            source,
            LoadEntries<typename Map::Input, kK>(layout, at, 0, 0, piece.skip,
                                                 piece.skip + piece.count));
        StorePiece(tried.values, piece, out, layout.run.step.out);
        if (tried.has_bad_entry) layout.report.Send();
      });
  AdvanceIfAlone(fill);
}

template <typename Map>
void LaunchMap(const Map& map, const Request& request,
               const cuda::Options& options) {
  using Filler = MapFiller<Map>;
  const Filler filler = {{}, map, Prepare(map.noise)};
  FillKernels kernels;
  kernels.context = &filler;
  kernels.general = [](const void* own, const DeviceFill& fill,
                       const Grid& grid, const Launcher& on) {
    on.Launch(GeneralMapKernel<Map>, grid, kGeneralThreads,
              *static_cast<const Filler*>(own), fill);
  };
  // A block of eight doubles is 64 bytes, which is more than a packet can be.
  // Dropout of doubles therefore always takes the general kernel.
  if constexpr (Filler::kPacketBlocks != 0) {
    kernels.runs = [](const void* own, const DeviceFill& fill, const Grid& grid,
                      const Launcher& on) {
      LaunchRuns(*static_cast<const Filler*>(own), fill, grid, on);
    };
  }
  kernels.packet_blocks = Filler::kPacketBlocks;
  kernels.best_steps = kBestMapSteps;
  const FillPlan plan = PlanFill(request);
  LaunchFill(plan, kernels, CudaCall(plan, request.state, options));
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_MAP_CUH_

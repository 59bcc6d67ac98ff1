// Dropout and stochastic rounding.

#include <cstdint>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/general_kernel.cuh"
#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/op_plans.h"

namespace philox::internal {

// The counterpart of StorePiece. It gives whole words, since to take them apart
// would be to wait for them.
template <typename Input, int kK, typename Words>
__device__ __forceinline__ Words LoadPiece(const Piece& piece, uint64_t in,
                                           uint64_t step) {
  if (piece.count == kK && step == sizeof(Input) && in % alignof(Words) == 0) {
    return *AsPointer<Words>(in);
  }
  if (piece.count == 0) return Words{};
  Array<Input, kK> inputs = {};
  in -= piece.skip * step;
#pragma unroll
  for (int slot = 0; slot < kK; ++slot, in += step) {
    if (slot - piece.skip < piece.count) inputs[slot] = *AsPointer<Input>(in);
  }
  auto words = BitCast<Words>(inputs);
#pragma unroll
  for (uint32_t& word : words.values.elements) asm("" : "+r"(word));
  return words;
}

template <typename Map>
struct MapFiller : FillerBase<typename Map::Noise> {
  using Value = typename Map::Value;
  static constexpr int kK = kValuesPerBlock<typename Map::Noise>;
  // A later retry could find its input overwritten.
  static constexpr bool kDefers = false;
  static constexpr bool kReadsArrays = true;
  static constexpr int kUnroll = 1;
  Map map;
  SamplerOf<typename Map::Noise> sampler;
  MarkerReport report;

  using Inputs = Packet<Array<uint32_t, kK * sizeof(typename Map::Input) / 4>>;

  __device__ __forceinline__ static Inputs ReadPiece(const Piece& piece,
                                                     const Position& at,
                                                     const Layout& layout) {
    return LoadPiece<typename Map::Input, kK, Inputs>(
        piece, at.parameters[kMapInput], layout.run.step.parameters[kMapInput]);
  }

  __device__ __forceinline__ Inputs Read(const Batch& batch,
                                         uint32_t block) const {
    const uint32_t first = max(block * kK, batch.piece.skip);
    const uint32_t end =
        min((block + 1) * kK, batch.piece.skip + batch.piece.count);
    if constexpr (sizeof(Inputs) * ChunkBlocks(kK * sizeof(Value)) == 16) {
      // One load in flight is too few, so also fetch what the lane needs later.
      constexpr uint32_t kAhead = 2 * kWarpSize * kK;
      if (batch.Holds(first + kAhead)) {
        asm volatile("prefetch.L2 [%0];"
                     :
                     : "l"(batch.At(first + kAhead).parameters[kMapInput]));
      }
    }
    return ReadPiece({0, first % kK, max(end, first) - first, true},
                     batch.At(first), batch.layout);
  }

  __device__ __forceinline__ auto Try(const Source& source,
                                      const Inputs& words) const {
    const auto inputs = BitCast<Array<typename Map::Input, kK>>(words);
    if constexpr (kIsSame<Map, StochasticRoundMap<Half>> ||
                  kIsSame<Map, StochasticRoundMap<BFloat16>>) {
      bool too_large = false;
#pragma unroll
      for (const float x : inputs) {
        too_large |= Map::IsTooLarge(math::Exact<float>(x));
      }
      if (too_large) report.Send();
    }
    const auto noise = SampleBlock<typename Map::Noise>(sampler, source);
    return Tried<Array<Value, kK>>{EachSlot<kK>(
        [&](int i) { return ApplyMap(map, inputs[i], noise[i]); })};
  }
};

template <typename Map>
__global__ void __launch_bounds__(kGeneralThreads)
    GeneralMapKernel(const MapFiller<Map> filler,
                     const __grid_constant__ DeviceFill fill) {
  ForEachBlock<typename Map::Value, MapFiller<Map>::kK, true>(
      fill, true,
      [&](const Source& source, const Piece& piece, const Position& at) {
        const auto inputs = filler.ReadPiece(piece, at, fill.layout);
        StorePiece(filler.Try(source, inputs).values, piece, at.out,
                   fill.layout.run.step.out);
      });
  AdvanceIfAlone(fill);
}

// A block of doubles is too large for it.
template <typename Map>
constexpr bool kRuns = ChunkBlocks(MapFiller<Map>::kK *
                                   sizeof(typename Map::Value)) != 0;

template <typename Map>
void LaunchMap(const void* erased, const DeviceFill& fill, FillKernel kernel,
               const Grid& grid, const Stream& stream) {
  const Map& map = *static_cast<const Map*>(erased);
  const MapFiller<Map> filler = {
      {}, map, Prepare(map.noise), fill.layout.report};
  if (kernel == FillKernel::kGeneral) {
    stream.Launch(GeneralMapKernel<Map>, grid, kGeneralThreads, filler, fill);
  } else if constexpr (kRuns<Map>) {
    LaunchRuns(filler, fill, grid, stream);
  }
}

void FillOnDevice(const AnyMap& op, const StateArgument& state,
                  const AnyView& out, const Placement& where,
                  cudaStream_t stream, OnInvalid on_invalid) {
  const DefaultFloatMode mode;
  Plan plan = PlanMap(op, state.input, out, where);
  VisitMap(op, [&](auto map) {
    const Stream on(stream);
    PrepareLaunch(map.kName, state, on_invalid, on, plan);
    LaunchPlan(plan, state, {LaunchMap<decltype(map)>, ArraysInRuns::kAny, 8},
               &map, on);
  });
}

}  // namespace philox::internal

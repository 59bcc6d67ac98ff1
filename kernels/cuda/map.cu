// Dropout and stochastic rounding.

#include <cstdint>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/general_kernel.cuh"
#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/op_plans.h"

namespace philox::internal {
namespace {

// The counterpart of StorePiece.
template <typename Input, int kK>
__device__ __forceinline__ Array<Input, kK> LoadPiece(const Piece& piece,
                                                      uint64_t in,
                                                      uint64_t step) {
  using Whole = Packet<Array<Input, kK>>;
  if (piece.count == kK && step == sizeof(Input) && in % alignof(Whole) == 0) {
    const Whole whole = *AsPointer<Whole>(in);
    return whole.values;
  }
  Array<Input, kK> inputs = {};
  in -= piece.skip * step;
#pragma unroll
  for (int slot = 0; slot < kK; ++slot, in += step) {
    if (slot - piece.skip < piece.count) inputs[slot] = *AsPointer<Input>(in);
  }
  return inputs;
}

template <typename Map>
__global__ void __launch_bounds__(kGeneralThreads)
    MapKernel(const Map map, const SamplerOf<typename Map::Noise> sampler,
              const __grid_constant__ DeviceFill fill) {
  using Value = typename Map::Value;
  constexpr int kK = kValuesPerBlock<typename Map::Noise>;
  const Position& step = fill.layout.run.step;
  ForEachBlock<Value, kK>(
      fill, true,
      [&](const Source& source, const Piece& piece, const Position& at) {
        const auto inputs = LoadPiece<typename Map::Input, kK>(
            piece, at.parameters[kMapInput], step.parameters[kMapInput]);
        const auto noise = SampleBlock<typename Map::Noise>(sampler, source);
        Array<Value, kK> values;
#pragma unroll
        for (int i = 0; i < kK; ++i) {
          values[i] = ApplyMap(map, inputs[i], noise[i]);
        }
        StorePiece(values, piece, at.out, step.out);
      });
  AdvanceIfAlone(fill);
}

template <typename Map>
void LaunchMap(const void* erased, const DeviceFill& fill,
               FillKernel /*kernel*/, unsigned grid, const Stream& stream) {
  const Map& map = *static_cast<const Map*>(erased);
  stream.Launch(MapKernel<Map>, grid, kGeneralThreads, map, Prepare(map.noise),
                fill);
}

}  // namespace

void FillOnDevice(const AnyMap& op, const StateArgument& state,
                  const AnyView& out, const Placement& where,
                  cudaStream_t stream) {
  const DefaultFloatMode mode;
  const Plan plan = PlanMap(op, state.input, out, where);
  VisitMap(op, [&](auto map) {
    LaunchPlan(plan, state, LaunchMap<decltype(map)>, &map,
               OpenStream(plan, state, stream));
  });
}

}  // namespace philox::internal

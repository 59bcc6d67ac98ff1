#include <cstdint>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/op_plans.h"
#include "philox/ops/permutation.h"

namespace philox::internal {
namespace {

// A permutation in the form that the fill kernels take.
template <typename Unsigned>
struct Positions {
  using Value = Unsigned;
  Shuffle shuffle;

  PHILOX_FORCE_INLINE auto Values(const Source& source) const {
    const Block key = BlockAt(source.state, 0);
    Array<Value, kPositionsPerBlock> values = {};
    for (int slot = 0; slot < kPositionsPerBlock; ++slot) {
      const uint64_t index = source.index * kPositionsPerBlock + slot;
      if (index < shuffle.n) {
        values[slot] = static_cast<Value>(shuffle.At(source.state, key, index));
      }
    }
    return values;
  }
};

}  // namespace

void FillOnDevice(const AnyPermutation& op, const StateArgument& state,
                  const AnyView& out, const Placement& where,
                  cudaStream_t stream, OnInvalid on_invalid) {
  Plan plan = PlanPermutation(op, state.input, out, where);
  const Shuffle shuffle = Shuffle::For(op.n);
  const Stream on(stream);
  PrepareLaunch("permutation", state, on_invalid, on, plan);
  LaunchPlan(plan, state,
             {plan.out.element_size == 4 ? LaunchFill<Positions<uint32_t>>
                                         : LaunchFill<Positions<uint64_t>>},
             &shuffle, on);
}

}  // namespace philox::internal

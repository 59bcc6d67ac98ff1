#include <cstdint>

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/fill_kernels.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/ops/permutation/schema.h"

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

template <>
void RunModuleOnCuda<PermutationOp>(const Request& request,
                                    const cuda::Options& options) {
  const PermutationPlan plan = PlanPermutation(request);
  const auto kernels_for =
      plan.out.element_size == 4
          ? DistributionKernels<Positions<uint32_t>>::ForScalars
          : DistributionKernels<Positions<uint64_t>>::ForScalars;
  LaunchFill(plan, kernels_for(&plan.shuffle),
             CudaCall(plan, request.state, options));
}

}  // namespace philox::internal

#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "tests/fill/random_argmax.h"
#include "tests/support/gpu.h"

namespace philox::internal {
namespace {

using test::Backends;
using test::Candidate;
using test::DrawCount;
using test::ExpectRandomArgmax;

class RowSkeleton : public test::GpuTest {};

struct RandomArgmax {
  size_t Configure(GroupSize /*size*/) const { return 0; }

  template <typename Group>
  __device__ void operator()(Group& group, const DeviceRows& rows,
                             const Row& item) const {
    // A group with fewer draws than its neighbours must still join their
    // shuffles.
    for (uint32_t i = 0; i < rows.layout.draws_per_item; ++i) {
      const RowPosition at = rows.layout.DrawAt(item, i < item.draws ? i : 0);
      const Candidate best =
          group.Reduce(Candidate::Among(rows.layout, rows.state, at,
                                        group.rank(), group.size()),
                       Candidate::Better);
      if (i >= item.draws || group.rank() != 0) continue;
      best.Store(at);
      atomicAdd(static_cast<DrawCount*>(rows.layout.workspace), 1);
    }
  }
};

// A group is up to a warp of lanes, a thread block, or a cluster of them.
template <unsigned kThreads>
void RunRandomArgmax(const Request& request, const cuda::Options& options) {
  RowPlan plan = PlanRows(request, SharedRows::kTogether, sizeof(DrawCount));
  const CudaCall call(plan, request.state, options);
  call.WithState([&](const StateInput& state) {
    if (kThreads <= kWarpSize) {
      LaunchOnLanes(RandomArgmax{}, kThreads, {state, plan.layout}, call);
    } else {
      plan.layout.CutDraws(16);
      LaunchOnBlocks(RandomArgmax{}, GroupSize::For(kThreads, 256),
                     {state, plan.layout}, call);
    }
    return false;
  });
}

TEST_F(RowSkeleton, GivesTheSameWithEveryGroup) {
  for (const CudaRunner runner :
       {RunRandomArgmax<1>, RunRandomArgmax<8>, RunRandomArgmax<32>,
        RunRandomArgmax<256>, RunRandomArgmax<1024>, RunRandomArgmax<16384>}) {
    ExpectRandomArgmax(*Backends()[0], [&](const Request& request) {
      RunOnCuda(request, {}, runner);
      cuda::Check();
    });
  }
}

}  // namespace
}  // namespace philox::internal

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/cuda/internal/vector_draws.cuh"
#include "philox/kernels/ops/sphere/schema.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {
namespace {

template <typename T>
struct DrawPoint {
  using Value = T;
  bool in_ball;

  template <typename Group>
  __device__ bool operator()(Group& group, const RowLayout& layout,
                             const RowPosition& at, const State& state,
                             uint64_t first) const {
    WriteNormals(layout.VectorAt<T>(at), state, first, group);
    ScaleToPoint(layout.VectorAt<T>(at), in_ball, state, first, group);
    return true;
  }
};

}  // namespace

template <>
void RunModuleOnCuda<SphereOp>(const Request& request,
                               const cuda::Options& options) {
  RowPlan plan = PlanRows(request, SharedRows::kApart);
  const CudaCall call(plan, request.state, options);
  plan.layout.report = call.report();
  call.WithState([&](const StateInput& state) {
    VisitPlace(PointTypes{}, request, [&](auto type) {
      LaunchVectorDraws(
          DrawPoint<typename decltype(type)::Type>{IsInBall(request)},
          {state, plan.layout}, call);
    });
    return false;
  });
}

}  // namespace philox::internal

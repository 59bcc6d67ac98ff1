#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/cuda/internal/vector_draws.cuh"
#include "philox/kernels/ops/multinomial/schema.h"

namespace philox::internal {
namespace {

template <typename Split>
struct ShareOut {
  using Value = int64_t;
  MultinomialCall call;

  template <typename Group>
  __device__ bool operator()(Group& group, const RowLayout& layout,
                             const RowPosition& at, const State& state,
                             uint64_t first) const {
    const CountTree<Split> tree = {layout.VectorAt<int64_t>(at)};
    if (!tree.Weigh(call.MassesAt(layout, at), call.CountAt(layout, at),
                    group)) {
      return false;
    }
    tree.ShareOut(state, first, group);
    return true;
  }
};

}  // namespace

template <>
void RunModuleOnCuda<MultinomialOp>(const Request& request,
                                    const cuda::Options& options) {
  MultinomialPlan plan = PlanMultinomial(request);
  const CudaCall call(plan, request.state, options);
  plan.layout.report = call.report();
  call.WithState([&](const StateInput& state) {
    VisitPlace(Splits{}, request, [&](auto type) {
      LaunchVectorDraws(ShareOut<typename decltype(type)::Type>{plan.call},
                        {state, plan.layout}, call);
    });
    return false;
  });
}

}  // namespace philox::internal

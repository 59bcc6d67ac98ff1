#include "philox/kernels/cuda/internal/run_on_cuda.h"

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/late_error.h"
#include "philox/kernels/plan/float_mode.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

template <typename... Ms>
CudaRunner RunnerOf(int module, TypeList<Ms...> /*modules*/) {
  static constexpr CudaRunner kRunners[] = {RunModuleOnCuda<Ms>...};
  return kRunners[module];
}

}  // namespace

void RunOnCuda(const Request& request, const cuda::Options& options,
               CudaRunner own) {
  const DefaultFloatMode mode;
  const Schema& schema = request.arguments.schema();
  if (schema.module < 0 && own == nullptr) {
    Refuse(schema.name, " is not in the registry; pass it to cuda::Fill");
  }
  request.arguments.Check();
  (schema.module < 0 ? own : RunnerOf(schema.module, Modules{}))(request,
                                                                 options);
}

CudaCall::CudaCall(const Plan& plan, const StateInput& state,
                   const cuda::Options& options)
    : Launcher(StreamOf(options)),
      plan_(plan),
      state_(state),
      options_(options) {
  if (state.on_device) {
    CheckDeviceStates(state.batch ? "states" : "state", state.words,
                      state.advance);
  } else if (state.batch) {
    Refuse("states must be on the device");
  } else if (state.in_memory) {
    CheckHostState(state.words);
  }
  if (state.positions.size != 0) {
    CheckReachable("positions", RegionOf("positions", state.positions));
  }
  CheckReachable("out", plan.out);
  if (plan.list.indices.size != 0) {
    CheckReachable("indices", RegionOf("indices", plan.list.indices));
  }
  for (int i = 0; i < plan.array_count; ++i) {
    CheckReachable(plan.arrays[i].name, plan.arrays[i].begin,
                   plan.arrays[i].end);
  }
  if (options.on_invalid == OnInvalid::kError) report_ = ReportFor(plan);
}

}  // namespace philox::internal

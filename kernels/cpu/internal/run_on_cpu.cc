#include "philox/kernels/cpu/internal/run_on_cpu.h"

#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/host_state.h"
#include "philox/kernels/plan/float_mode.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

template <typename... Ms>
CpuRunner RunnerOf(int module, TypeList<Ms...> /*modules*/) {
  static constexpr CpuRunner kRunners[] = {RunModuleOnCpu<Ms>...};
  return kRunners[module];
}

}  // namespace

void RunOnCpu(const Request& request, const cpu::Options& options,
              CpuRunner own) {
  const DefaultFloatMode mode;
  const CpuCall call = CpuCall::For(options);
  const Schema& schema = request.arguments.schema();
  if (request.state.on_device) {
    Refuse("state is on a GPU, but the call is on the CPU");
  }
  if (schema.module < 0 && own == nullptr) {
    Refuse(schema.name, " is not in the registry; pass it to cpu::Fill");
  }
  request.arguments.Check();
  (schema.module < 0 ? own : RunnerOf(schema.module, Modules{}))(request, call);
}

StateInput Claim(const Plan& plan, const StateInput& state, const CpuCall& call,
                 std::vector<State>& storage) {
  const IndexList& list = plan.list;
  for (uint64_t i = 0; call.refuses_bad_entries && i < list.indices.size; ++i) {
    if (list.indices[i] >= list.global_count) {
      Refuse("indices[", i, "] is ", static_cast<int64_t>(list.indices[i]),
             ", outside [0, global_count = ", list.global_count, ")");
    }
  }
  ReserveThreadBuffer();
  return ClaimOnHost(state, plan.blocks, storage);
}

}  // namespace philox::internal

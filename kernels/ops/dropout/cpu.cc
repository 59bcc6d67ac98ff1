#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/map.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/ops/dropout/schema.h"

namespace philox::internal {

template <>
void RunModuleOnCpu<DropoutOp>(const Request& request, const CpuCall& call) {
  FillPlan plan = PlanFill(request);
  VisitDropout(request,
               [&](auto map) { RunMap(map, plan, request.state, call); });
}

}  // namespace philox::internal

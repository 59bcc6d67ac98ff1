#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/map.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/ops/stochastic_round/schema.h"

namespace philox::internal {

template <>
void RunModuleOnCpu<StochasticRoundOp>(const Request& request,
                                       const CpuCall& call) {
  FillPlan plan = PlanFill(request);
  VisitPlace(Float16Types{}, request, [&](auto type) {
    using H = typename decltype(type)::Type;
    if (call.refuses_bad_entries) {
      CheckEntries(request.arguments,
                   SimdEntryCheck<StochasticRoundArguments<H>>(call.set),
                   call.threads);
    }
    RunMap(StochasticRoundMap<H>{}, plan, request.state, call);
  });
}

}  // namespace philox::internal

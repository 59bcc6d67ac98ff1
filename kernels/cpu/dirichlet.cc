#include "philox/ops/dirichlet.h"

#include <cstdint>

#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cpu/run_plan.h"
#include "philox/kernels/cpu/thread_pool.h"
#include "philox/kernels/op_plans.h"
#include "philox/kernels/op_rows.h"

namespace philox::internal {

void FillOnCpu(const AnyDirichlet& op, const StateInput& state,
               const AnyView& out, const Placement& where,
               const cpu::Options& options) {
  const Passes& passes = PassesFor(options);
  DirichletPlan plan = PlanDirichlet(op, state, out, where);
  VisitAmong(FloatTypes{}, "dtype", op.dtype, [&](auto zero) {
    using T = decltype(zero);
    const DirichletGamma<T> gamma;
    const SamplerOf<DirichletGamma<T>> unused = {};
    RunTiles(plan.gammas, state, passes,
             {&gamma, &unused,
              passes.array_transform(
                  ArrayDistributions::IndexOf<DirichletGamma<T>>()),
              FillSegment<DirichletGamma<T>>, true, 8},
             options.threads);
    if (plan.gammas.out.size == 0) return;
    ParallelFor(plan.rows.items, 2 * plan.gammas.out.size, options.threads,
                [&](uint64_t begin, uint64_t end) {
                  ForEachItem(plan.rows, begin, end, [&](const Position& at) {
                    RowAt<T>(at, plan.row).Normalize();
                  });
                });
  });
}

}  // namespace philox::internal

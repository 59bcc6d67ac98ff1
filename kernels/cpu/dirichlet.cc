#include "philox/ops/dirichlet.h"

#include <cstdint>

#include "philox/kernels/cpu/check_entries.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cpu/run_plan.h"
#include "philox/kernels/cpu/thread_pool.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/op_plans.h"
#include "philox/kernels/op_rows.h"

namespace philox::internal {

namespace {

template <typename T>
void CheckAlpha(const AnyView& alpha, const Passes& passes, int threads) {
  CheckEntriesOf<DirichletGamma<T>>(alpha, passes, threads);
  const int last = alpha.shape.rank() - 1;
  const int64_t stride = alpha.strides.rank() == 0 ? 1 : alpha.strides[last];
  CheckRows(
      "dirichlet", "alpha", alpha, kElementType<T>, threads,
      [&](const void* row) -> const char* {
        for (uint64_t j = 0; j < alpha.shape[last]; ++j) {
          if (static_cast<const T*>(row)[static_cast<int64_t>(j) * stride] > 0)
            return nullptr;
        }
        return "must have an entry above 0";
      });
}

}  // namespace

void FillOnCpu(const AnyDirichlet& op, const StateInput& state,
               const AnyView& out, const Placement& where,
               const cpu::Options& options) {
  const DefaultFloatMode mode;
  const Passes& passes = PassesFor(options);
  DirichletPlan plan = PlanDirichlet(op, state, out, where);
  VisitAmong(FloatTypes{}, "dtype", op.dtype, [&](auto zero) {
    using T = decltype(zero);
    if (options.on_invalid == OnInvalid::kError) {
      CheckAlpha<T>(op.alpha, passes, options.threads);
    }
    const DirichletGamma<T> gamma;
    const SamplerOf<DirichletGamma<T>> unused = {};
    RunTiles(plan.gammas, state, passes,
             {&gamma, &unused,
              passes.array_transform(
                  ArrayDistributions::IndexOf<DirichletGamma<T>>()),
              FillSegment<DirichletGamma<T>>, true, 8},
             options);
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

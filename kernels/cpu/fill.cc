#include "philox/kernels/cpu/fill.h"

#include "philox/kernels/cpu/check_entries.h"
#include "philox/kernels/cpu/run_plan.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/plan.h"

namespace philox::internal {

void FillOnCpu(const AnyDistribution& distribution, const StateInput& state,
               const AnyView& out, const Placement& where,
               const cpu::Options& options, const ScalarKernel* own_kernel) {
  const DefaultFloatMode mode;
  const Passes& passes = PassesFor(options);
  Plan plan = PlanFill(distribution, state, out, where);
  const int index = distribution.type.catalog_index;
  if (plan.layout.has_arrays && options.on_invalid == OnInvalid::kError) {
    CheckEntries(distribution.type, distribution.scalars, *distribution.arrays,
                 index < 0 ? nullptr : passes.entry_check(index),
                 options.threads);
  }
  const ScalarKernel& scalar =
      index < 0 ? *own_kernel : ListedScalarKernel(index);
  const Transform transform = index < 0 ? nullptr
                              : plan.layout.has_arrays
                                  ? passes.array_transform(index)
                                  : passes.transform(index);
  const auto run = [&](const void* sampler) {
    RunTiles(plan, state, passes,
             {distribution.scalars, sampler, transform, scalar.fill, true,
              transform == nullptr ? 16u : 1u},
             options);
  };
  scalar.with_sampler(
      distribution.scalars,
      [](const void* sampler, const void* context) {
        (*static_cast<decltype(&run)>(context))(sampler);
      },
      &run);
}

}  // namespace philox::internal

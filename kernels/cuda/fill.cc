#include "philox/kernels/cuda/fill.h"

#include <optional>
#include <utility>

#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/plan.h"

namespace philox::internal {
namespace {

template <int... kParts>
Launchers FindLaunchers(int catalog_index,
                        std::integer_sequence<int, kParts...> /*parts*/) {
  constexpr Launchers (*kFinders[])(int) = {ListedLaunchers<kParts>...};
  return kFinders[catalog_index % kCatalogParts](catalog_index);
}

}  // namespace

void FillOnDevice(const AnyDistribution& distribution,
                  const StateArgument& state, const AnyView& out,
                  const Placement& where, cudaStream_t stream,
                  OnInvalid on_invalid, Launcher own_launcher,
                  std::optional<Geometry> geometry) {
  const DefaultFloatMode mode;
  Plan plan = PlanFill(distribution, state.input, out, where);
  const int index = distribution.type.catalog_index;
  const Launchers launch =
      index < 0 ? Launchers{own_launcher}
                : FindLaunchers(
                      index, std::make_integer_sequence<int, kCatalogParts>());
  const Stream on(stream);
  PrepareLaunch(distribution.type.name, state, on_invalid, on, plan);
  LaunchPlan(plan, state, launch, distribution.scalars, on, geometry);
}

}  // namespace philox::internal

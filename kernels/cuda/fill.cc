#include "philox/kernels/cuda/fill.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "philox/kernels/cuda/stream.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/plan.h"

namespace philox::internal {
namespace {

// Tuned on an H100. They change the speed only.
constexpr uint64_t kBusyWarps = 4096;     // Enough to fill a large GPU.
constexpr uint64_t kMinRunRounds = 4;     // Shorter runs cost too much set-up.
constexpr uint64_t kLoneBlockWork = 2;    // Blocks a thread, to save a launch.
constexpr uint64_t kMaxGeneralWork = 16;  // Blocks a thread in a large fill.

template <int... kParts>
Launcher FindLauncher(int catalog_index,
                      std::integer_sequence<int, kParts...> /*parts*/) {
  constexpr Launcher (*kFinders[])(int) = {ListedLauncher<kParts>...};
  return kFinders[catalog_index % kCatalogParts](catalog_index);
}

void CheckReachable(const AnyDistribution& distribution, const Plan& plan,
                    const Stream& stream) {
  stream.CheckReachable("out", plan.out);
  if (plan.layout.list.indices.size != 0) {
    stream.CheckReachable("indices",
                          RegionOf("indices", plan.layout.list.indices));
  }
  for (int i = 0; plan.layout.has_arrays && i < kMaxParameters; ++i) {
    if (const auto& array = (*distribution.arrays)[i]) {
      const ParameterInfo& parameter = distribution.type.parameters[i];
      stream.CheckReachable(parameter.name,
                            RegionOf(parameter.name, *array, parameter.type));
    }
  }
}

// The blocks in one round of the run kernel, or 0 if it cannot serve this fill.
uint64_t RoundBlocks(const Descriptor& type, const Layout& layout) {
  if (layout.has_arrays || layout.run.step.out != type.value.size) return 0;
  return uint64_t{kWarpSize} *
         ChunkBlocks(type.values_per_block * type.value.size);
}

Geometry ChooseGeometry(const Descriptor& type, const Plan& plan) {
  const uint64_t run_blocks = BlocksPerRun(plan.layout, type.values_per_block);
  const uint64_t blocks = plan.out.size / plan.layout.run.extent * run_blocks;
  const uint64_t round_blocks = RoundBlocks(type, plan.layout);
  if (round_blocks != 0 && run_blocks >= kMinRunRounds * round_blocks &&
      blocks >= kBusyWarps * round_blocks) {
    return {FillKernel::kRuns,
            static_cast<unsigned>(std::clamp<uint64_t>(
                blocks / round_blocks / kBusyWarps, 2, kMaxRunRounds))};
  }
  const uint64_t work =
      blocks <= kLoneBlockWork * kGeneralThreads
          ? (blocks + kGeneralThreads - 1) / kGeneralThreads
          : std::clamp<uint64_t>(blocks / (2 * kBusyWarps * kWarpSize), 1,
                                 kMaxGeneralWork);
  return {FillKernel::kGeneral, static_cast<unsigned>(work)};
}

// Gives each thread of the general kernel up to `work` blocks, evenly spaced
// along one axis: the outermost that is long enough and keeps its state.
void ShareOutAxis(uint64_t work, DeviceFill& fill) {
  Layout& layout = fill.layout;
  fill.loop = {1, {}};
  fill.loop.step.lap = 1;
  Axis* chosen = nullptr;
  for (Axis* axis = layout.axes; axis < layout.axes + layout.rank; ++axis) {
    if (fill.state.batch && axis->step.row != 0) continue;
    if (chosen == nullptr || axis->extent >= std::min(chosen->extent, work)) {
      chosen = axis;
    }
  }
  if (chosen == nullptr) return;
  const uint64_t threads = (chosen->extent + work - 1) / work;
  chosen->step.lap = 1;
  fill.loop = {chosen->extent, {}};
  fill.loop.step.Move(chosen->step, threads);
  layout.items = layout.items / chosen->extent * threads;
  chosen->extent = threads;
}

}  // namespace

void FillOnDevice(const AnyDistribution& distribution,
                  const StateArgument& state, const AnyView& out,
                  const Placement& where, cudaStream_t stream,
                  Launcher own_launcher, std::optional<Geometry> geometry) {
  const DefaultFloatMode mode;
  const Descriptor& type = distribution.type;
  const Plan plan = PlanFill(distribution, state.input, out, where);
  const Stream on(stream);
  state.Check(on);
  CheckReachable(distribution, plan, on);

  state.Use(plan.blocks, on, [&](const StateInput& input) {
    if (plan.out.size == 0) return false;
    DeviceFill fill = {input, plan.blocks, {}, {}, plan.layout};
    Layout& layout = fill.layout;
    const auto [wanted, work] =
        geometry ? *geometry : ChooseGeometry(type, plan);
    const uint64_t round_blocks = RoundBlocks(type, layout);
    const bool runs = wanted == FillKernel::kRuns && round_blocks != 0;
    CutRuns(runs ? work * round_blocks : 1, type.values_per_block, layout);
    if (!runs) ShareOutAxis(work, fill);
    for (int d = 0; d < layout.rank; ++d) {
      fill.divisors[d] = Divisor::Of(layout.axes[d].extent);
    }
    const unsigned grid =
        GridFor(layout.items, runs ? kRunWarps : kGeneralThreads);
    fill.state.advance &= !runs && grid == 1;

    const Launcher launch =
        own_launcher != nullptr
            ? own_launcher
            : FindLauncher(type.catalog_index,
                           std::make_integer_sequence<int, kCatalogParts>());
    launch(distribution.scalars, fill,
           runs ? FillKernel::kRuns : FillKernel::kGeneral, grid, on);
    return fill.state.advance;
  });
}

}  // namespace philox::internal

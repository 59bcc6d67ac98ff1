#include "philox/kernels/cuda/launch_plan.h"

#include <algorithm>
#include <cstdint>

namespace philox::internal {
namespace {

// Tuned on an H100. They change the speed only.
constexpr uint64_t kBusyWarps = 4096;     // Enough to fill a large GPU.
constexpr uint64_t kMinRunRounds = 4;     // Shorter runs cost too much set-up.
constexpr uint64_t kLoneBlockWork = 2;    // Blocks a thread, to save a launch.
constexpr uint64_t kMaxGeneralWork = 16;  // Blocks a thread in a large fill.

// The blocks in one round of the run kernel, or 0 if it cannot serve this fill.
uint64_t RoundBlocks(const Plan& plan) {
  const size_t size = plan.out.element_size;
  if (plan.layout.has_arrays || plan.layout.run.step.out != size) return 0;
  return uint64_t{kWarpSize} * ChunkBlocks(plan.per_block * size);
}

Geometry ChooseGeometry(const Plan& plan) {
  const uint64_t run_blocks = BlocksPerRun(plan.layout, plan.per_block);
  const uint64_t blocks = plan.out.size / plan.layout.run.extent * run_blocks;
  const uint64_t round_blocks = RoundBlocks(plan);
  if (round_blocks != 0 && run_blocks >= kMinRunRounds * round_blocks &&
      blocks >= kBusyWarps * round_blocks) {
    static const int kCap = getenv("RR") ? atoi(getenv("RR")) : 32;
    return {FillKernel::kRuns,
            static_cast<unsigned>(std::clamp<uint64_t>(
                blocks / round_blocks / kBusyWarps, 2, kCap))};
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

Stream OpenStream(const Plan& plan, const StateArgument& state,
                  cudaStream_t stream) {
  const Stream on(stream);
  state.Check(on);
  on.CheckReachable("out", plan.out);
  if (plan.layout.list.indices.size != 0) {
    on.CheckReachable("indices", RegionOf("indices", plan.layout.list.indices));
  }
  for (const auto& [name, begin, end] : plan.inputs) {
    on.CheckReachable(name, begin, end);
  }
  return on;
}

void LaunchPlan(const Plan& plan, const StateArgument& state, Launcher launch,
                const void* distribution, const Stream& stream,
                std::optional<Geometry> geometry) {
  state.Use(plan.blocks, stream, [&](const StateInput& input) {
    if (plan.out.size == 0) return false;
    DeviceFill fill = {input, plan.blocks, {}, {}, plan.layout};
    const auto [wanted, work] = geometry ? *geometry : ChooseGeometry(plan);
    const uint64_t round_blocks = RoundBlocks(plan);
    const bool runs = wanted == FillKernel::kRuns && round_blocks != 0;
    CutRuns(runs ? work * round_blocks : 1, plan.per_block, fill.layout);
    if (!runs) ShareOutAxis(work, fill);
    fill.SetDivisors();
    const unsigned grid =
        GridFor(fill.layout.items, runs ? kRunWarps : kGeneralThreads);
    fill.state.advance &= !runs && grid == 1;
    launch(distribution, fill, runs ? FillKernel::kRuns : FillKernel::kGeneral,
           grid, stream);
    return fill.state.advance;
  });
}

}  // namespace philox::internal

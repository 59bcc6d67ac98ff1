#include "philox/kernels/cuda/internal/fill_launch.h"

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/internal/device_facts.h"

namespace philox::internal {
namespace {

using cuda::Geometry;

constexpr uint64_t kMostSlots = 16;  // In a block.

// The blocks in one step of the run kernel, or 0 if it cannot serve this fill.
uint64_t StepBlocks(const FillPlan& plan, const FillKernels& kernels) {
  const bool dense = plan.layout.run.step.out == plan.out.element_size;
  return dense && kernels.runs != nullptr ? kWarpSize * kernels.packet_blocks
                                          : 0;
}

// A few waves of warps are made whole, or the last would leave the GPU idle.
unsigned StepsForEachWarp(uint64_t all_steps, unsigned best) {
  const uint64_t warps = kRunWarpsPerSm * CurrentDevice().multiprocessors;
  const uint64_t in_one_wave = (all_steps - 1) / warps + 1;
  const uint64_t waves = (in_one_wave - 1) / best + 1;
  return waves > kFewWaves ? best : Low((in_one_wave - 1) / waves + 1);
}

Geometry ChooseGeometry(const FillPlan& plan, const FillKernels& kernels) {
  const uint64_t run_blocks = plan.layout.BlocksPerRun(plan.per_block);
  const uint64_t blocks = plan.out.size / plan.layout.run.extent * run_blocks;
  const uint64_t step_blocks = StepBlocks(plan, kernels);
  if (step_blocks != 0 && run_blocks >= kMinRunSteps * step_blocks &&
      blocks >= kBusyWarps * step_blocks) {
    return {
        Geometry::Kernel::kRuns,
        StepsForEachWarp((blocks - 1) / step_blocks + 1, kernels.best_steps)};
  }
  const uint64_t work =
      blocks <= kBlocksToSaveLaunch * kGeneralThreads
          ? (blocks + kGeneralThreads - 1) / kGeneralThreads
          : std::clamp<uint64_t>(blocks / (2 * kBusyWarps * kWarpSize), 1,
                                 kMaxGeneralBlocks);
  return {Geometry::Kernel::kGeneral, static_cast<unsigned>(work)};
}

// Gives each warp of the run kernel about `steps` steps, evened out so that no
// warp is left with a run's last few blocks alone.
void ShareOutRuns(uint64_t steps, uint64_t step_blocks, int per_block,
                  DeviceFill& fill) {
  const uint64_t run_steps =
      (fill.layout.BlocksPerRun(per_block) - 1) / step_blocks + 1;
  const uint64_t shares =
      std::max<uint64_t>((run_steps + steps / 2) / steps, 1);
  const uint64_t warps = shares >= kMaxRunWarps ? kMaxRunWarps
                         : shares >= 2          ? 2
                                                : 1;
  const uint64_t even_shares = (shares + warps / 2) / warps * warps;
  fill.warp_blocks = ((run_steps - 1) / even_shares + 1) * step_blocks;
  fill.layout.CutRuns(warps * fill.warp_blocks, per_block);
}

// Gives each thread of the general kernel about `work` items, evenly spaced
// along one axis: the outermost that is long enough and stays with one state.
void ShareOutAxis(uint64_t work, DeviceFill& fill) {
  Loops<kMaxParameters>& loops = fill.layout.loops;
  fill.thread_loop = {1, {}};
  fill.thread_loop.step.in_thread = 1;
  FillAxis* chosen = nullptr;
  for (FillAxis* axis = loops.axes; axis < loops.axes + loops.rank; ++axis) {
    if (fill.state.batch && axis->step.entry != 0) continue;
    // The pieces of a run differ in length, which makes a loop over them
    // slower.
    if (axis->step.in_run != 0 && chosen != nullptr && chosen->extent >= work) {
      continue;
    }
    if (chosen == nullptr || axis->extent >= std::min(chosen->extent, work)) {
      chosen = axis;
    }
  }
  if (chosen == nullptr) return;

  // Neighbouring threads must still write neighbouring memory.
  const uint64_t least =
      chosen == loops.axes ? std::min(chosen->extent, kCoalescedThreads) : 1;
  uint64_t threads = std::max((chosen->extent + work - 1) / work, least);
  // A thread's step is then whole blocks, so all its pieces start at one slot.
  if (threads > kMostSlots) threads -= threads % kMostSlots;
  chosen->step.in_thread = 1;
  fill.thread_loop = {chosen->extent, {}};
  fill.thread_loop.step.Move(chosen->step, threads);
  fill.layout.items = fill.layout.items / chosen->extent * threads;
  chosen->extent = threads;
}

}  // namespace

void LaunchFill(const FillPlan& plan, const FillKernels& kernels,
                const CudaCall& call) {
  const auto& forced = call.options().geometry;
  call.WithState([&](const StateInput& state) {
    if (!forced && kernels.flat != nullptr && IsFlat(plan, state)) {
      return LaunchFlat(plan, state, kernels, call);
    }
    const auto [wanted, work] =
        forced ? *forced : ChooseGeometry(plan, kernels);
    const uint64_t step_blocks = StepBlocks(plan, kernels);
    const bool runs = wanted == Geometry::Kernel::kRuns && step_blocks != 0;

    DeviceFill fill = {state, plan.blocks, {}, 0, plan.layout};
    fill.layout.report = call.report();
    if (runs) {
      ShareOutRuns(work, step_blocks, plan.per_block, fill);
    } else {
      fill.layout.CutRuns(1, plan.per_block);
      ShareOutAxis(work, fill);
    }
    fill.layout.loops.SetDivisors();
    Grid grid = GridFor(fill.layout.items, runs ? 1 : kGeneralThreads);
    grid.dependent_launch =
        runs && kernels.are_the_librarys && CurrentDevice().has_clusters;
    fill.state.advance &= !runs && grid.size == 1;
    (runs ? kernels.runs : kernels.general)(kernels.context, fill, grid, call);
    return fill.state.advance;
  });
}

}  // namespace philox::internal

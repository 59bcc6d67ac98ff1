#include "philox/kernels/cuda/launch_plan.h"

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/device_facts.h"
#include "philox/kernels/cuda/flat_launch.h"
#include "philox/kernels/cuda/late_error.h"

namespace philox::internal {
namespace {

// Tuned on an H100. They change the speed only.
constexpr uint64_t kBusyWarps = 4096;  // Enough to fill a large GPU.
constexpr uint64_t kRunWarps = 24;     // Stages that a multiprocessor holds.
constexpr uint64_t kFewWaves = 3;
constexpr uint64_t kMinRunRounds = 4;      // Shorter runs cost too much set-up.
constexpr uint64_t kCoalescedThreads = 8;  // A cache line of 16-byte stores.
constexpr uint64_t kMaxGeneralWork = 16;   // Blocks a thread in a large fill.
constexpr uint64_t kMostSlots = 16;        // In a block.

// The blocks in one round of the run kernel, or 0 if it cannot serve this fill.
uint64_t RoundBlocks(const Plan& plan, const Launchers& launch) {
  const Layout& layout = plan.layout;
  const size_t size = plan.out.element_size;
  // A retry there reads its parameter after the output is written.
  const auto& arrays = layout.origin.parameters;
  const bool in_place =
      std::count(arrays.begin(), arrays.end(), layout.origin.out) != 0;
  if (layout.run.step.out != size ||
      (layout.has_arrays && launch.arrays != ArraysInRuns::kAny &&
       (launch.arrays == ArraysInRuns::kNone || in_place))) {
    return 0;
  }
  return uint64_t{kWarpSize} * ChunkBlocks(plan.per_block * size);
}

// A few waves of warps are made whole, or the last would leave the GPU idle.
unsigned RoundsForEachWarp(uint64_t all_rounds, const Launchers& launch) {
  const uint64_t warps = kRunWarps * CurrentDevice().multiprocessors;
  const uint64_t in_one_wave = (all_rounds - 1) / warps + 1;
  const uint64_t waves = (in_one_wave - 1) / launch.best_rounds + 1;
  return waves > kFewWaves ? launch.best_rounds
                           : Low((in_one_wave - 1) / waves + 1);
}

Geometry ChooseGeometry(const Plan& plan, const Launchers& launch) {
  const uint64_t run_blocks = BlocksPerRun(plan.layout, plan.per_block);
  const uint64_t blocks = plan.out.size / plan.layout.run.extent * run_blocks;
  const uint64_t round_blocks = RoundBlocks(plan, launch);
  if (round_blocks != 0 && run_blocks >= kMinRunRounds * round_blocks &&
      blocks >= kBusyWarps * round_blocks) {
    return {FillKernel::kRuns,
            RoundsForEachWarp((blocks - 1) / round_blocks + 1, launch)};
  }
  const uint64_t work =
      blocks <= kLoneBlockWork * kGeneralThreads
          ? (blocks + kGeneralThreads - 1) / kGeneralThreads
          : std::clamp<uint64_t>(blocks / (2 * kBusyWarps * kWarpSize), 1,
                                 kMaxGeneralWork);
  return {FillKernel::kGeneral, static_cast<unsigned>(work)};
}

// Gives each warp of the run kernel about `rounds` rounds, evened out so that
// no warp is left with a run's last few blocks alone.
void ShareOutRuns(uint64_t rounds, uint64_t round_blocks, int per_block,
                  DeviceFill& fill) {
  const uint64_t run_rounds =
      (BlocksPerRun(fill.layout, per_block) - 1) / round_blocks + 1;
  const uint64_t shares =
      std::max<uint64_t>((run_rounds + rounds / 2) / rounds, 1);
  const uint64_t warps = shares >= kMaxRunWarps ? kMaxRunWarps
                         : shares >= 2          ? 2
                                                : 1;
  const uint64_t even_shares = (shares + warps / 2) / warps * warps;
  fill.warp_blocks = ((run_rounds - 1) / even_shares + 1) * round_blocks;
  CutRuns(warps * fill.warp_blocks, per_block, fill.layout);
}

}  // namespace

void ShareOutAxis(uint64_t work, DeviceFill& fill) {
  Layout& layout = fill.layout;
  fill.loop = {1, {}};
  fill.loop.step.lap = 1;
  Axis* chosen = nullptr;
  for (Axis* axis = layout.axes; axis < layout.axes + layout.rank; ++axis) {
    if (fill.state.batch && axis->step.row != 0) continue;
    // Pieces differ in shape along their own axis.
    if (axis->step.piece != 0 && chosen != nullptr && chosen->extent >= work) {
      continue;
    }
    if (chosen == nullptr || axis->extent >= std::min(chosen->extent, work)) {
      chosen = axis;
    }
  }
  if (chosen == nullptr) return;
  // Neighbouring threads must still write neighbouring memory.
  const uint64_t least =
      chosen == layout.axes ? std::min(chosen->extent, kCoalescedThreads) : 1;
  uint64_t threads = std::max((chosen->extent + work - 1) / work, least);
  // A step of whole blocks keeps a piece's shape.
  if (threads > kMostSlots) threads -= threads % kMostSlots;
  chosen->step.lap = 1;
  fill.loop = {chosen->extent, {}};
  fill.loop.step.Move(chosen->step, threads);
  layout.items = layout.items / chosen->extent * threads;
  chosen->extent = threads;
}

void PrepareLaunch(const char* op, const StateArgument& state,
                   OnInvalid on_invalid, const Stream& on, Plan& plan) {
  state.Check(on);
  on.CheckReachable("out", plan.out);
  if (plan.layout.list.indices.size != 0) {
    on.CheckReachable("indices", RegionOf("indices", plan.layout.list.indices));
  }
  for (const Plan::Extent& input : plan.inputs) {
    on.CheckReachable(input.name, input.begin, input.end);
  }
  if (on_invalid == OnInvalid::kError) plan.layout.report = ReportFor(op, plan);
}

void LaunchPlan(const Plan& plan, const StateArgument& state,
                const Launchers& launch, const void* distribution,
                const Stream& stream, std::optional<Geometry> geometry) {
  state.Use(plan.blocks, stream, [&](const StateInput& input) {
    if (plan.out.size == 0) return false;
    if (!geometry && launch.flat != nullptr && IsFlat(plan, input)) {
      return RunFlat(plan, input, launch, distribution, stream);
    }
    const auto [wanted, work] =
        geometry ? *geometry : ChooseGeometry(plan, launch);
    const uint64_t round_blocks = RoundBlocks(plan, launch);
    const bool runs = wanted == FillKernel::kRuns && round_blocks != 0;
    DeviceFill fill = {input, plan.blocks, {}, {}, plan.layout};
    if (runs) {
      ShareOutRuns(work, round_blocks, plan.per_block, fill);
    } else {
      CutRuns(1, plan.per_block, fill.layout);
      ShareOutAxis(work, fill);
    }
    fill.SetDivisors();
    Grid grid = GridFor(fill.layout.items, runs ? 1 : kGeneralThreads);
    // A user's own kernels may be compiled for other cards than the library's.
    grid.early = runs && launch.flat != nullptr && CurrentDevice().hopper;
    fill.state.advance &= !runs && grid.size == 1;
    launch.fill(distribution, fill,
                runs ? FillKernel::kRuns : FillKernel::kGeneral, grid, stream);
    return fill.state.advance;
  });
}

}  // namespace philox::internal

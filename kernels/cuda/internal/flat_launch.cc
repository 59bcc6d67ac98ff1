#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/internal/device_facts.h"
#include "philox/kernels/cuda/internal/fill_launch.h"

namespace philox::internal {

bool IsFlat(const FillPlan& plan, const StateInput& state) {
  const Layout& layout = plan.layout;
  return layout.loops.rank == 0 && !layout.has_arrays && !state.batch &&
         layout.list.indices.data == nullptr &&
         (layout.run.step.out == plan.out.element_size || plan.out.size == 1) &&
         plan.out.size <= kMaxFlatBlocks * plan.per_block;
}

bool LaunchFlat(const FillPlan& plan, const StateInput& state,
                const FillKernels& kernels, const Launcher& on) {
  FillPosition at = plan.layout.origin;
  FlatFill flat = {
      state.value, state.words, 0, at.out,
      plan.layout.Enter(at, plan.per_block, kMaxFlatBlocks + 1, false)};
  const uint64_t blocks =
      (flat.piece.skip + flat.piece.count - 1) / plan.per_block + 1;
  const DeviceFacts device = CurrentDevice();
  const auto launch = [&](Grid grid, bool advance) {
    flat.advance = advance ? plan.blocks : 0;
    grid.cluster = advance ? grid.size : 1;
    grid.dependent_launch = device.has_clusters;
    kernels.flat(kernels.context, flat, grid, on);
    return advance;
  };

  const unsigned grid = GridFor(blocks, kGeneralThreads);
  if (state.advance && grid <= kBlocksToSaveLaunch) return launch(1, true);
  // In a graph, a second kernel costs no more than a cluster does.
  if (state.advance && device.has_clusters && !on.capturing() &&
      grid <= kBlocksToSaveLaunch * kPortableCluster &&
      Launcher::TryCluster(
          [&] { launch(std::min(grid, kPortableCluster), true); })) {
    return true;
  }
  return launch(
      std::min(grid, 2 * kFlatThreadBlocksPerSm * device.multiprocessors),
      false);
}

}  // namespace philox::internal

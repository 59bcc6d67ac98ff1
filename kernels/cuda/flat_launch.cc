#include "philox/kernels/cuda/flat_launch.h"

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/device_facts.h"

namespace philox::internal {
namespace {

constexpr unsigned kMaxCluster = 8;  // Thread blocks, on any whole card.
// Past this many, a second launch hides behind the first.
constexpr uint64_t kMaxFlatBlocks = 1 << 19;

}  // namespace

bool IsFlat(const Plan& plan, const StateInput& state) {
  const Layout& layout = plan.layout;
  return layout.rank == 0 && !layout.has_arrays && !state.batch &&
         layout.list.indices.data == nullptr &&
         (layout.run.step.out == plan.out.element_size || plan.out.size == 1) &&
         plan.out.size <= kMaxFlatBlocks * plan.per_block;
}

bool RunFlat(const Plan& plan, const StateInput& state, const Launchers& launch,
             const void* distribution, const Stream& stream) {
  Position at = plan.layout.origin;
  FlatFill flat = {
      state.value, state.words, 0, at.out,
      plan.layout.Enter(at, plan.per_block, kMaxFlatBlocks + 1, false)};
  const uint64_t blocks =
      (flat.piece.skip + flat.piece.count - 1) / plan.per_block + 1;
  const DeviceFacts device = CurrentDevice();
  const auto run = [&](Grid grid, bool advance) {
    flat.advance = advance ? plan.blocks : 0;
    grid.cluster = advance ? grid.size : 1;
    grid.early = device.hopper;
    launch.flat(distribution, flat, grid, stream);
    return advance;
  };
  const unsigned grid = GridFor(blocks, kGeneralThreads);
  const unsigned one_wave =
      std::min(grid, 2 * kFlatResidents * device.multiprocessors);
  if (!state.advance) return run(one_wave, false);
  if (grid <= kLoneBlockWork) return run(1, true);
  // In a graph, a second kernel costs no more than a cluster does.
  if (stream.capturing() || !device.hopper ||
      grid > kLoneBlockWork * kMaxCluster) {
    return run(one_wave, false);
  }
  try {
    return run(std::min(grid, kMaxCluster), true);
  } catch (const cuda::Error& error) {
    // A process that has only a share of the GPU may have no room for a
    // cluster.
    if (error.code() != cudaErrorInvalidClusterSize &&
        error.code() != cudaErrorNotSupported) {
      throw;
    }
    return run(one_wave, false);
  }
}

}  // namespace philox::internal

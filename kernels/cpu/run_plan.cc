#include "philox/kernels/cpu/run_plan.h"

#include <cstdint>
#include <vector>

#include "philox/kernels/cpu/off_stack.h"
#include "philox/kernels/cpu/thread_pool.h"
#include "philox/kernels/host_state.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

// An output this large would only push everything else out of the cache.
constexpr uint64_t kStreamingBytes = uint64_t{32} << 20;

// Where neighbours in memory are in different runs, as in a transpose, short
// pieces keep the cache lines of one item alive for the next.
constexpr uint32_t kTransposedPieceBlocks = 8;

}  // namespace

StateInput Claim(const Plan& plan, const StateInput& state,
                 OnInvalid on_invalid, std::vector<State>& storage) {
  const IndexList& list = plan.layout.list;
  for (uint64_t i = 0; on_invalid == OnInvalid::kError && i < list.indices.size;
       ++i) {
    if (list.indices[i] >= list.global_count) {
      Refuse("indices[", i, "] is ", static_cast<int64_t>(list.indices[i]),
             ", outside [0, global_count = ", list.global_count, ")");
    }
  }
  ReserveThreadBuffer();
  return ClaimOnHost(state, plan.blocks, storage);
}

void RunTiles(Plan& plan, const StateInput& state, const Passes& passes,
              const TileWork& work, const cpu::Options& options) {
  std::vector<State> storage;
  const StateInput claimed = Claim(plan, state, options.on_invalid, storage);
  if (plan.out.size == 0) return;

  Layout& layout = plan.layout;
  const bool transposed = layout.rank > 0 && Distance(layout.axes[0].step) <
                                                 Distance(layout.run.step);
  const uint64_t run_blocks = BlocksPerRun(layout, plan.per_block);
  const uint64_t blocks = plan.out.size / layout.run.extent * run_blocks;
  CutRuns(transposed ? kTransposedPieceBlocks : kTileBlocks, plan.per_block,
          layout);
  const size_t size = plan.out.element_size;
  const bool streaming = plan.out.size * size >= kStreamingBytes &&
                         layout.run.step.out == size &&
                         run_blocks >= kTileBlocks;
  const CpuFill fill = {plan, claimed, passes, work, streaming};
  ParallelFor(
      layout.items, blocks * work.cost, options.threads,
      [&](uint64_t begin, uint64_t end) { FillItems(fill, begin, end); });
}

}  // namespace philox::internal

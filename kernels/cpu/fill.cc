#include "philox/kernels/cpu/fill.h"

#include <cstdint>
#include <vector>

#include "philox/kernels/cpu/thread_pool.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/kernels/cpu/tile_filler.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/plan.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

// An output this large would only push everything else out of the cache.
constexpr uint64_t kStreamingBytes = uint64_t{32} << 20;

// Where neighbours in memory are in different runs, as in a transpose, short
// pieces keep the cache lines of one item alive for the next.
constexpr uint32_t kTransposedPieceBlocks = 8;

void CheckIndices(const IndexList& list) {
  for (uint64_t i = 0; i < list.indices.size; ++i) {
    if (list.indices[i] >= list.global_count) {
      Refuse("indices[", i, "] is ", static_cast<int64_t>(list.indices[i]),
             ", outside [0, global_count = ", list.global_count, ")");
    }
  }
}

}  // namespace

void FillOnCpu(const AnyDistribution& distribution, const StateInput& state,
               const AnyView& out, const Placement& where,
               const cpu::Options& options, const ScalarKernel* own_kernel) {
  const DefaultFloatMode mode;
  const Descriptor& type = distribution.type;
  const Passes& passes = PassesFor(options);
  Plan plan = PlanFill(distribution, state, out, where);
  Layout& layout = plan.layout;
  CheckIndices(layout.list);

  std::vector<State> claimed_states;
  const StateInput claimed = ClaimOnHost(state, plan.blocks, claimed_states);
  if (plan.out.size == 0) return;

  const bool transposed = layout.rank > 0 && Distance(layout.axes[0].step) <
                                                 Distance(layout.run.step);
  const uint64_t run_blocks = BlocksPerRun(layout, type.values_per_block);
  const uint64_t cost = plan.out.size / layout.run.extent * run_blocks;
  CutRuns(transposed ? kTransposedPieceBlocks : kTileBlocks,
          type.values_per_block, layout);

  const ScalarKernel& scalar = own_kernel != nullptr
                                   ? *own_kernel
                                   : ListedScalarKernel(type.catalog_index);
  const Transform transform = own_kernel != nullptr || layout.has_arrays
                                  ? nullptr
                                  : passes.transform(type.catalog_index);
  const bool streaming = plan.out.size * type.value.size >= kStreamingBytes &&
                         layout.run.step.out == type.value.size &&
                         run_blocks >= kTileBlocks;
  const auto run = [&](const void* sampler) {
    const CpuFill fill = {distribution, sampler, layout,    claimed,
                          passes,       scalar,  transform, streaming};
    ParallelFor(
        layout.items, cost, options.threads,
        [&](uint64_t begin, uint64_t end) { FillItems(fill, begin, end); });
  };
  scalar.with_sampler(
      distribution.scalars,
      [](const void* sampler, const void* context) {
        (*static_cast<decltype(&run)>(context))(sampler);
      },
      &run);
}

}  // namespace philox::internal

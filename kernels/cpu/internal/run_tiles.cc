#include <cstdint>
#include <vector>

#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/thread_pool.h"
#include "philox/kernels/cpu/internal/tile_filler.h"

namespace philox::internal {
namespace {

// A tile would make a hundred values for it.
void FillOneValue(const FillPlan& plan, const StateInput& state,
                  const CpuCall& call, const TileWork& work) {
  std::vector<State> storage;
  const FillPosition& at = plan.layout.origin;
  const Piece piece = {at.index / plan.per_block,
                       Low(at.index % plan.per_block), 1, true};
  const PlacedPiece placed = {piece,
                              Claim(plan, state, call, storage).ForRow(0), at};
  const Block words = BlockAt(placed.state, piece.block);
  work.fill_piece(work, plan.layout, placed, &words);
}

}  // namespace

void FillDistribution(const Request& request, const CpuCall& call,
                      TileWork work) {
  FillPlan plan = PlanFill(request);
  if (plan.layout.has_arrays && call.refuses_bad_entries) {
    CheckEntries(request.arguments, work.entry_check, call.threads);
    work.entry_check = nullptr;
  }
  work.context = request.arguments.scalars();
  if (plan.out.size == 1 && !plan.layout.has_arrays &&
      plan.list.indices.size == 0) {
    return FillOneValue(plan, request.state, call, work);
  }
  if (work.sample_tile == nullptr) work.cost = 16;
  RunTiles(plan, request.state, call, work);
}

void RunTiles(FillPlan& plan, const StateInput& state, const CpuCall& call,
              const TileWork& work) {
  std::vector<State> storage;
  const StateInput claimed = Claim(plan, state, call, storage);
  if (plan.out.size == 0) return;

  Layout& layout = plan.layout;
  const bool transposed =
      layout.loops.rank > 0 &&
      layout.loops.axes[0].distance() < layout.run.distance();
  const uint64_t run_blocks = layout.BlocksPerRun(plan.per_block);
  const uint64_t blocks = plan.out.size / layout.run.extent * run_blocks;
  layout.CutRuns(transposed ? kTransposedPieceBlocks : kTileBlocks,
                 plan.per_block);
  const size_t size = plan.out.element_size;
  const bool uncached = plan.out.size * size >= kUncachedBytes &&
                        layout.run.step.out == size &&
                        run_blocks >= kTileBlocks;
  const CpuFill fill = {plan, claimed, call.passes, work, uncached};
  ParallelFor(
      layout.items, blocks * work.cost, call.threads,
      [&](uint64_t begin, uint64_t end) { FillItems(fill, begin, end); });
}

}  // namespace philox::internal

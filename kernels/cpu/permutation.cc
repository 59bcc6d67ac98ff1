#include "philox/ops/permutation.h"

#include <cstdint>

#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cpu/off_stack.h"
#include "philox/kernels/cpu/op_loops.h"
#include "philox/kernels/cpu/run_plan.h"
#include "philox/kernels/op_plans.h"

namespace philox::internal {
namespace {

struct Context {
  Shuffle shuffle;
  const OpLoops& loops;
  size_t value_size;
};

void FillPositions(const void* erased, const void* /*sampler*/,
                   const Layout& layout, const Segment& segment,
                   const Block* /*words*/) {
  const auto& [shuffle, loops, value_size] =
      *static_cast<const Context*>(erased);
  const Piece& piece = segment.piece;
  const uint64_t first = piece.block * kPositionsPerBlock + piece.skip;
  const OffStack<Array<uint64_t, kTileBlocks * kPositionsPerBlock + kMostLanes>>
      buffer;
  uint64_t* const positions = buffer->elements;
  if (shuffle.n <= kMaxUnranked) {
    for (uint32_t i = 0; i < piece.count; ++i) {
      positions[i] = shuffle.Unranked(segment.state, first + i);
    }
  } else {
    loops.shuffle(shuffle, BlockAt(segment.state, 0), first, piece.count,
                  positions);
  }
  const size_t low_part =
      __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - value_size : 0;
  CopyStrided(AddressOf(positions) + low_part, 8, segment.at.out,
              layout.run.step.out, value_size, piece.count);
}

}  // namespace

void FillOnCpu(const AnyPermutation& op, const StateInput& state,
               const AnyView& out, const Placement& where,
               const cpu::Options& options) {
  const Passes& passes = PassesFor(options);
  Plan plan = PlanPermutation(op, state, out, where);
  const Context context = {Shuffle::For(op.n), *passes.ops,
                           plan.out.element_size};
  RunTiles(plan, state, passes,
           {&context, nullptr, nullptr, FillPositions, false, 8}, options);
}

}  // namespace philox::internal

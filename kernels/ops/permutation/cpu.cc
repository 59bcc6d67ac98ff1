#include <cstdint>
#include <numeric>
#include <utility>

#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/copies.h"
#include "philox/kernels/cpu/internal/lanes_io.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/cpu/internal/tile_filler.h"
#include "philox/kernels/ops/permutation/schema.h"

namespace philox::internal {

namespace {

// Positions [first, first + count). It may write up to kMostLanes more.
struct ShuffleLoop {
  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(Shuffle shuffle, Block key,
                                      uint64_t first, uint32_t count,
                                      uint64_t* out) {
    constexpr uint32_t kLanes = Isa::template kLanes<uint64_t>;
    const auto offsets = CountingLanes<uint64_t, Isa>();
    for (uint32_t i = 0; i < count; i += kLanes) {
      const auto index = offsets + (first + i);
      Isa::Store(shuffle.At(key, Select(index < shuffle.n, index, 0)).raw,
                 out + i);
    }
  }
};

struct Context {
  const PermutationPlan& plan;
  cpu::InstructionSet set;
};

void FillPositions(const TileWork& work, const Layout& layout,
                   const PlacedPiece& piece, const Block* /*words*/) {
  const auto& [plan, set] = *static_cast<const Context*>(work.context);
  const uint64_t first = piece.block * kPositionsPerBlock + piece.skip;
  constexpr size_t kMost = kTileBlocks * kPositionsPerBlock + kMostLanes;
  const OffStack<Array<uint64_t, kMost>> buffer;
  uint64_t* const positions = buffer->elements;
  if (plan.shuffle.n <= kMaxUnranked) {
    // All indices go through the swaps at once.
    uint64_t index_at[kMaxUnranked];
    std::iota(index_at, index_at + kMaxUnranked, 0);
    plan.shuffle.ForEachSwap(piece.state, [&](uint64_t a, uint64_t b) {
      std::swap(index_at[a], index_at[b]);
    });
    for (uint64_t end = 0; end < plan.shuffle.n; ++end) {
      if (index_at[end] >= first) positions[index_at[end] - first] = end;
    }
  } else {
    RunLoop<ShuffleLoop>(set, plan.shuffle, BlockAt(piece.state, 0), first,
                         piece.count, positions);
  }
  const size_t size = plan.out.element_size;
  const size_t low_part = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - size : 0;
  CopyStrided(AddressOf(positions) + low_part, 8, piece.at.out,
              layout.run.step.out, size, piece.count);
}

}  // namespace

template <>
void RunModuleOnCpu<PermutationOp>(const Request& request,
                                   const CpuCall& call) {
  PermutationPlan plan = PlanPermutation(request);
  const Context context = {plan, call.set};
  TileWork work;
  work.fill_piece = FillPositions;
  work.context = &context;
  work.reads_words = false;
  work.cost = 8;
  RunTiles(plan, request.state, call, work);
}

}  // namespace philox::internal

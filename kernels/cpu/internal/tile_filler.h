// Fills a plan on the CPU, tile by tile.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_TILE_FILLER_H_
#define PHILOX_KERNELS_CPU_INTERNAL_TILE_FILLER_H_

#include <cstdint>

#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/plan/layout.h"
#include "philox/kernels/plan/plan.h"
#include "philox/kernels/state_input.h"
#include "philox/kernels/target.h"

namespace philox::internal {

struct PlacedPiece : Piece {
  State state;
  FillPosition at;  // Of its first element.
};

// How a tile's words become values in the output.
struct TileWork {
  // Writes a piece to the output. It may read `words` up to AlignTile.
  using PieceFiller = void (*)(const TileWork& work, const Layout& layout,
                               const PlacedPiece& piece, const Block* words);

  TileSampler sample_tile = nullptr;
  PieceFiller fill_piece = nullptr;  // Used if there is no sample_tile.
  const void* sampler = nullptr;
  const void* context = nullptr;  // For a distribution, its scalars.
  // With arrays: finds the tiles in which sample_tile must avoid bad entries.
  EntryCheck entry_check = nullptr;
  bool reads_words = true;
  uint64_t cost = 1;  // Of a block, where plain Philox is 1.
};

// Plans a distribution's fill, checks its entries, and does RunTiles.
void FillDistribution(const Request& request, const CpuCall& call,
                      TileWork work);

// Claims the state, cuts the plan into pieces, and fills them on threads.
void RunTiles(FillPlan& plan, const StateInput& state, const CpuCall& call,
              const TileWork& work);

// All that the threads of a fill share.
struct CpuFill {
  const FillPlan& plan;
  const StateInput& state;  // Already claimed: nothing here advances it.
  const Passes& passes;
  const TileWork& work;
  bool uncached;  // Whether stores bypass the cache.
};

// One thread's share: items [begin, end), whose pieces are at most a tile.
void FillItems(const CpuFill& fill, uint64_t begin, uint64_t end);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_TILE_FILLER_H_

// One thread's share of a CPU fill.

#ifndef PHILOX_KERNELS_CPU_TILE_FILLER_H_
#define PHILOX_KERNELS_CPU_TILE_FILLER_H_

#include <cstdint>

#include "philox/kernels/cpu/scalar_kernel.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/kernels/layout.h"
#include "philox/kernels/plan.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

// How a tile's words become values in the output.
struct TileWork {
  const void* context;
  const void* sampler;
  Transform transform;  // If null, `fill` makes and stores the values.
  SegmentFunction fill;
  bool reads_words = true;
  uint64_t cost = 1;  // Of a block, where plain Philox is 1.
};

// All that the threads of a fill share.
struct CpuFill {
  const Plan& plan;
  const StateInput& state;  // Already claimed: nothing here advances it.
  const Passes& passes;
  const TileWork& work;
  bool streaming;  // Whether stores bypass the cache.
};

// Copies `count` elements of `size` bytes between addresses with any steps.
void CopyStrided(uint64_t from, uint64_t from_step, uint64_t to,
                 uint64_t to_step, size_t size, uint32_t count);

// Fills items [begin, end) of the layout, whose pieces are at most a tile.
void FillItems(const CpuFill& fill, uint64_t begin, uint64_t end);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_TILE_FILLER_H_

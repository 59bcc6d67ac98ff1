// One thread's share of a CPU fill.

#ifndef PHILOX_KERNELS_CPU_TILE_FILLER_H_
#define PHILOX_KERNELS_CPU_TILE_FILLER_H_

#include <cstdint>

#include "philox/kernels/cpu/scalar_kernel.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/kernels/layout.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

// All that the threads of a fill share.
struct CpuFill {
  const AnyDistribution& distribution;
  const void* sampler;
  const Layout& layout;
  const StateInput& state;  // Already claimed: nothing here advances it.
  const Passes& passes;
  const ScalarKernel& scalar;
  Transform transform;  // If null, `scalar` makes the values.
  bool streaming;       // Whether stores bypass the cache.
};

// Fills items [begin, end) of the layout, whose pieces are at most a tile.
void FillItems(const CpuFill& fill, uint64_t begin, uint64_t end);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_TILE_FILLER_H_

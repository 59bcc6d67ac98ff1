// Gives each element of an output its global index, by its placement.

#ifndef PHILOX_KERNELS_PLAN_GLOBAL_INDICES_H_
#define PHILOX_KERNELS_PLAN_GLOBAL_INDICES_H_

#include <cstdint>

#include "philox/kernels/placement.h"
#include "philox/kernels/plan/region.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

// The output's dimensions, outermost first. A flat output that holds rows is
// split in two, so there may be one more than it has.
struct Dimensions {
  struct One {
    uint64_t extent;
    uint64_t index;  // What a step along it adds to the global index,
    uint64_t entry;  // and to the entry of an index list or of a batch.
  };

  One each[kMaxRank];
  int rank;
  uint64_t first_index;
  uint64_t global_size;
};

// Refuses an output that does not fit its window, its list or its states.
Dimensions NumberElements(const Region& out, const StateInput& state,
                          const Placement& where);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_GLOBAL_INDICES_H_

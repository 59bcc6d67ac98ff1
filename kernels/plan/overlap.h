// Whether strided regions share bytes. The tests are exact, so interleaved
// fields of one buffer pass. Strides so tangled that a bounded search cannot
// settle them count as overlapping.

#ifndef PHILOX_KERNELS_PLAN_OVERLAP_H_
#define PHILOX_KERNELS_PLAN_OVERLAP_H_

#include "philox/kernels/plan/region.h"
#include "philox/kernels/state_ref.h"

namespace philox::internal {

// Refuses a region in which two elements share a byte.
void CheckNoSelfOverlap(const char* name, const Region& region);

// Refuse an output that shares a byte with something else.
void CheckDisjoint(const char* name, const Region& output,
                   const char* other_name, const Region& other);
void CheckDisjoint(const char* name, const Region& output,
                   const char* states_name, const StateWords& states);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_OVERLAP_H_

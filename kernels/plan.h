// Checks a fill's arguments and turns them into a Layout. Nothing here writes
// to the output or the state, so an error loses nothing.

#ifndef PHILOX_KERNELS_PLAN_H_
#define PHILOX_KERNELS_PLAN_H_

#include <cstdint>

#include "philox/kernels/layout.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/region.h"
#include "philox/kernels/state_input.h"
#include "philox/kernels/view.h"
#include "philox/state.h"

namespace philox::internal {

struct Plan {
  Region out;
  Layout layout;   // Not set if the output is empty.
  Uint128 blocks;  // What the op costs each state.
};

// Refuses scalar parameters that are not valid. Needs DefaultFloatMode.
void CheckParameters(const AnyDistribution& distribution);

// Needs DefaultFloatMode.
Plan PlanFill(const AnyDistribution& distribution, const StateInput& state,
              const AnyView& out, const Placement& where);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_H_

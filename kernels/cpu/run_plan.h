// Runs a checked plan on the CPU.

#ifndef PHILOX_KERNELS_CPU_RUN_PLAN_H_
#define PHILOX_KERNELS_CPU_RUN_PLAN_H_

#include <vector>

#include "philox/kernels/cpu/options.h"
#include "philox/kernels/cpu/tile_filler.h"
#include "philox/kernels/plan.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

// Makes the last check, of an index list's entries, and then does ClaimOnHost.
StateInput Claim(const Plan& plan, const StateInput& state,
                 OnInvalid on_invalid, std::vector<State>& storage);

// Claims the state, cuts the plan into tiles and fills them.
void RunTiles(Plan& plan, const StateInput& state, const Passes& passes,
              const TileWork& work, const cpu::Options& options);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_RUN_PLAN_H_

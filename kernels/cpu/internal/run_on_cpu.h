// The way into every CPU fill and op.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_RUN_ON_CPU_H_
#define PHILOX_KERNELS_CPU_INTERNAL_RUN_ON_CPU_H_

#include <vector>

#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/plan/plan.h"
#include "philox/kernels/target.h"

namespace philox::internal {

using CpuRunner = void (*)(const Request& request, const CpuCall& call);

// Each module defines this for itself. Its scalar arguments are already
// checked, and the floating-point mode is the default.
template <typename Module>
void RunModuleOnCpu(const Request& request, const CpuCall& call);

// `own` is for a distribution of the user's, which has no module.
void RunOnCpu(const Request& request, const cpu::Options& options,
              CpuRunner own = nullptr);

// Makes the last check, of an index list's entries, and then does ClaimOnHost.
// Nothing may fail after it.
StateInput Claim(const Plan& plan, const StateInput& state, const CpuCall& call,
                 std::vector<State>& storage);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_RUN_ON_CPU_H_

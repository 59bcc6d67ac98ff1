// Launches a small, contiguous fill, in the way that costs the fewest launches.

#ifndef PHILOX_KERNELS_CUDA_FLAT_LAUNCH_H_
#define PHILOX_KERNELS_CUDA_FLAT_LAUNCH_H_

#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/stream.h"
#include "philox/kernels/plan.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

// Whether the flat kernel is the one for this fill.
bool IsFlat(const Plan& plan, const StateInput& state);

// Returns whether the kernel advances the state.
bool RunFlat(const Plan& plan, const StateInput& state, const Launchers& launch,
             const void* distribution, const Stream& stream);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_FLAT_LAUNCH_H_

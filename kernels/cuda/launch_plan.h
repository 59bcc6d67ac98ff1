// Runs a checked plan on a CUDA stream.

#ifndef PHILOX_KERNELS_CUDA_LAUNCH_PLAN_H_
#define PHILOX_KERNELS_CUDA_LAUNCH_PLAN_H_

#include <optional>

#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/state_argument.h"
#include "philox/kernels/cuda/stream.h"
#include "philox/kernels/on_invalid.h"
#include "philox/kernels/plan.h"

namespace philox::internal {

// Makes the last checks, that each of the op's arrays is where it should be,
// and says where its kernels report a bad entry.
void PrepareLaunch(const char* op, const StateArgument& state,
                   OnInvalid on_invalid, const Stream& on, Plan& plan);

// Gives each thread about `work` items, evenly spaced
// along one axis: the outermost that is long enough and keeps its state.
void ShareOutAxis(uint64_t work, DeviceFill& fill);

// Chooses the kernel and its geometry, launches it, and advances the state.
void LaunchPlan(const Plan& plan, const StateArgument& state,
                const Launchers& launch, const void* distribution,
                const Stream& stream,
                std::optional<Geometry> geometry = std::nullopt);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_LAUNCH_PLAN_H_

// What the host hands to the three fill kernels, and how it chooses among them.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_FILL_LAUNCH_H_
#define PHILOX_KERNELS_CUDA_INTERNAL_FILL_LAUNCH_H_

#include <cstddef>
#include <cstdint>

#include "philox/kernels/cuda/internal/launcher.h"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/cuda/internal/tuning.h"
#include "philox/kernels/plan/layout.h"
#include "philox/kernels/plan/plan.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

// The argument of the general kernel and the run kernel.
struct DeviceFill {
  StateInput state;  // If it says to advance, the grid is one thread block.
  Uint128 blocks;
  // A thread of the general kernel takes this step until its `in_thread`
  // reaches the extent.
  FillAxis thread_loop;
  uint32_t warp_blocks;  // A warp's share of a piece, in the run kernel.
  Layout layout;
};

// The argument of the flat kernel. It is short, since for small outputs the
// launch is most of the cost.
struct FlatFill {
  State value;  // Used if `words` is null.
  StateWords words;
  Uint128 advance;  // If not 0, the grid is one thread block or one cluster.
  uint64_t out;
  Piece piece;
};

// The kernels for one call. Each function launches one, for `context`.
struct FillKernels {
  using Launch = void (*)(const void* context, const DeviceFill& fill,
                          const Grid& grid, const Launcher& on);

  const void* context = nullptr;
  Launch general = nullptr;
  // These two may be null.
  Launch runs = nullptr;
  void (*flat)(const void* context, const FlatFill& fill, const Grid& grid,
               const Launcher& on) = nullptr;

  int packet_blocks = 0;  // Of the run kernel.
  unsigned best_steps = 32;
  // A user's own kernels may be compiled for other cards than the library's,
  // and so cannot count on what DeviceFacts says.
  bool are_the_librarys = true;
};

// Chooses the kernel and its geometry, launches it, and advances the state.
void LaunchFill(const FillPlan& plan, const FillKernels& kernels,
                const CudaCall& call);

// Whether the flat kernel is the one for this fill.
bool IsFlat(const FillPlan& plan, const StateInput& state);

// Launches it in the way that costs the fewest launches, and returns whether it
// advances the state.
bool LaunchFlat(const FillPlan& plan, const StateInput& state,
                const FillKernels& kernels, const Launcher& on);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_FILL_LAUNCH_H_

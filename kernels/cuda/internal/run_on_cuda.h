// The way into every CUDA fill and op.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_RUN_ON_CUDA_H_
#define PHILOX_KERNELS_CUDA_INTERNAL_RUN_ON_CUDA_H_

#include <cuda_runtime_api.h>

#include <vector>

#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/cuda/internal/launcher.h"
#include "philox/kernels/cuda/target.h"
#include "philox/kernels/host_state.h"
#include "philox/kernels/plan/plan.h"
#include "philox/kernels/target.h"

namespace philox::internal {

using CudaRunner = void (*)(const Request& request,
                            const cuda::Options& options);

// Each module defines this for itself. Its scalar arguments are already
// checked, and the floating-point mode is the default.
template <typename Module>
void RunModuleOnCuda(const Request& request, const cuda::Options& options);

// Runs on the current device. `own` is for a distribution of the user's, which
// has no module.
void RunOnCuda(const Request& request, const cuda::Options& options,
               CudaRunner own = nullptr);

inline cudaStream_t StreamOf(const cuda::Options& options) {
  return AsPointer<CUstream_st>(options.stream);
}

// The launches of one call, which no other thread's come between.
class CudaCall : public Launcher {
 public:
  // Makes the last checks: that the state and each array are where they should
  // be.
  CudaCall(const Plan& plan, const StateInput& state,
           const cuda::Options& options);

  // Where kernels report a bad entry.
  const MarkerReport& report() const { return report_; }
  const cuda::Options& options() const { return options_; }

  // Calls `launch(state)` with a state that kernels can read, unless the output
  // is empty, and advances the caller's state. If `launch` returns true, its
  // kernel has advanced a device state itself.
  template <typename Launch>
  void WithState(const Launch& launch) const {
    const bool empty = plan_.out.size == 0;
    if (state_.on_device || !state_.in_memory) {
      if ((empty || !launch(state_)) && state_.advance) {
        AdvanceOnDevice(state_.words, plan_.blocks, *this);
      }
      return;
    }
    std::vector<State> unused;
    const StateInput claimed = ClaimOnHost(state_, plan_.blocks, unused);
    try {
      if (!empty) launch(claimed);
    } catch (...) {
      if (state_.advance) Unclaim(state_.words, claimed.value, plan_.blocks);
      throw;
    }
  }

 private:
  const Plan& plan_;
  const StateInput& state_;
  const cuda::Options& options_;
  MarkerReport report_ = {};
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_RUN_ON_CUDA_H_

// What every CUDA op does with its stream: check its memory, then launch.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_LAUNCHER_H_
#define PHILOX_KERNELS_CUDA_INTERNAL_LAUNCHER_H_

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/error.h"
#include "philox/kernels/cuda/internal/stream_lock.h"
#include "philox/kernels/plan/region.h"
#include "philox/kernels/state_ref.h"

namespace philox::internal {

// How many thread blocks cover `items`. Past CUDA's limit, which takes a
// terabyte of output, the launch fails.
constexpr unsigned GridFor(uint64_t items, uint64_t items_per_block) {
  const uint64_t blocks = (items + items_per_block - 1) / items_per_block;
  return static_cast<unsigned>(std::min<uint64_t>(blocks, UINT32_MAX));
}

#ifdef __CUDACC__
__device__ inline uint64_t ThreadInGrid() {
  return uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

// With programmatic dependent launch, a kernel may start while the one before
// it in the stream still runs. So it calls this before it touches memory, to
// wait for that one's results. This also lets the next such kernel start.
__device__ inline void WaitForPreviousKernel() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}
#endif

struct Grid {
  // NOLINTNEXTLINE(google-explicit-constructor): most grids are just a size.
  Grid(unsigned blocks) : size(blocks) {}

  unsigned size;
  size_t shared_bytes = 0;
  unsigned cluster = 1;           // Thread blocks in a cluster.
  bool dependent_launch = false;  // See WaitForPreviousKernel.
};

class Launcher {
 public:
  // Holds the stream's lock while it lives. Throws cuda::Error if there is no
  // driver or no GPU, and any error that an earlier kernel has reported.
  explicit Launcher(cudaStream_t stream);

  cudaStream_t stream() const { return stream_; }
  bool capturing() const { return capturing_; }

  // Refuse memory that the current device cannot reach. During capture they
  // pass anything, since a graph's own allocations are not mapped yet.
  void CheckReachable(const char* name, const void* pointer) const;
  void CheckReachable(const char* name, uintptr_t begin, uintptr_t end) const;
  void CheckReachable(const char* name, const Region& region) const {
    CheckReachable(name, region.begin, region.end);
  }
  // Also makes the checks of CheckStates.
  void CheckDeviceStates(const char* name, const StateWords& states,
                         bool written = true) const;

  // Refuses a host state that is really in device memory, or whose advance a
  // graph would not replay.
  void CheckHostState(const StateWords& state) const;

#ifdef __CUDACC__
  template <typename... Parameters, typename... Arguments>
  void Launch(void (*kernel)(Parameters...), Grid grid, unsigned threads,
              const Arguments&... arguments) const {
    cudaLaunchAttribute attributes[2];
    const cudaLaunchConfig_t config = Configure(grid, threads, attributes);
    cuda::Check(cudaLaunchKernelEx(&config, kernel, arguments...),
                "launch a kernel");
  }
#endif

  // Calls `launch`, and returns false if the GPU has no room for its cluster,
  // as in a process that has only a share of one.
  template <typename Function>
  static bool TryCluster(const Function& launch) {
    try {
      launch();
      return true;
    } catch (const cuda::Error& error) {
      if (error.code() != cudaErrorInvalidClusterSize &&
          error.code() != cudaErrorNotSupported) {
        throw;
      }
      return false;
    }
  }

 private:
  cudaLaunchConfig_t Configure(const Grid& grid, unsigned threads,
                               cudaLaunchAttribute (&attributes)[2]) const;

  StreamLock lock_;
  cudaStream_t stream_;
  bool capturing_;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_LAUNCHER_H_

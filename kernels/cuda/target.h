// A CUDA device, for philox/kernels/run.h. This needs no header of CUDA's, and
// links in a build without CUDA too.

#ifndef PHILOX_KERNELS_CUDA_TARGET_H_
#define PHILOX_KERNELS_CUDA_TARGET_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "philox/kernels/on_invalid.h"
#include "philox/kernels/target.h"

namespace philox::cuda {

// How a fill is launched, which never changes a value. Tests force one, to give
// small outputs the paths that large ones take.
struct Geometry {
  enum class Kernel { kGeneral, kRuns };
  Kernel kernel;  // kRuns applies only to layouts that it can serve.
  unsigned work;  // Blocks for each thread, or steps for each warp.
};

struct Options {
  uintptr_t stream = 0;  // A cudaStream_t.
  OnInvalid on_invalid = OnInvalid::kError;
  std::optional<Geometry> geometry = std::nullopt;
};

bool IsBuiltIn();

// Each call makes `device` current, queues its work, and restores the thread's
// context. Throws std::runtime_error in a build without CUDA.
std::unique_ptr<Target> MakeTarget(int device, const Options& options = {});

// Throws the late error of a bad entry, if there is one; see cuda::Check. With
// `wait`, it first waits for every device that a Target has used.
void CheckTargets(bool wait);

}  // namespace philox::cuda

#endif  // PHILOX_KERNELS_CUDA_TARGET_H_

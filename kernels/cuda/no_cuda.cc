// Takes the place of the CUDA library in a build without the toolkit.

#include <stdexcept>

#include "philox/kernels/cuda/target.h"

namespace philox::cuda {

bool IsBuiltIn() { return false; }

std::unique_ptr<Target> MakeTarget(int /*device*/, const Options& /*options*/) {
  throw std::runtime_error(
      "this philox was built without the CUDA toolkit; install it again with "
      "nvcc on the PATH");
}

void CheckTargets(bool /*wait*/) {}

}  // namespace philox::cuda

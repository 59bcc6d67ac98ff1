#include "philox/kernels/cuda/error.h"

#include <string>

namespace philox::cuda {
namespace {

std::string Explain(cudaError_t code, const std::string& action) {
  switch (code) {
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary:
      return "no NVIDIA driver for CUDA " +
             std::to_string(CUDART_VERSION / 1000) + " is installed";
    case cudaErrorNoDevice:
      return "no CUDA GPU was found";
    case cudaErrorNoKernelImageForDevice:
      return "this build of philox has no code for this GPU";
    default:
      return "failed to " + action + ": " + cudaGetErrorString(code);
  }
}

}  // namespace

Error::Error(cudaError_t code, const std::string& action)
    : std::runtime_error(Explain(code, action) + " (" + cudaGetErrorName(code) +
                         ")"),
      code_(code) {}

void Check(cudaError_t code, const char* action) {
  if (code == cudaSuccess) return;
  // The exception reports it, so the caller's next check should not.
  cudaGetLastError();
  throw Error(code, action);
}

}  // namespace philox::cuda

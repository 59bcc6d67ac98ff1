#ifndef PHILOX_KERNELS_CUDA_ERROR_H_
#define PHILOX_KERNELS_CUDA_ERROR_H_

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace philox::cuda {

// A failure of CUDA itself, such as a missing driver or GPU. Bad arguments
// throw std::invalid_argument instead.
class Error : public std::runtime_error {
 public:
  Error(cudaError_t code, const std::string& action);

  cudaError_t code() const { return code_; }

 private:
  cudaError_t code_;
};

// Throws Error unless `code` is cudaSuccess. `action` completes "failed to".
void Check(cudaError_t code, const char* action);

}  // namespace philox::cuda

#endif  // PHILOX_KERNELS_CUDA_ERROR_H_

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

// A kernel finds a bad entry in an array only after its fill has returned. So
// that error comes late, as CUDA's own do: as a std::invalid_argument from one
// of these, or else from a later call in any thread, which then does nothing.
// It is thrown once, and the device stays usable.
//
// These wait for the current device, or for one stream, and then look.
void Check();
void Check(cudaStream_t stream);

}  // namespace philox::cuda

#endif  // PHILOX_KERNELS_CUDA_ERROR_H_

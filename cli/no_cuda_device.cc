#include <memory>
#include <stdexcept>

#include "cli/device.h"

namespace philox::cli {

std::unique_ptr<Device> OpenCuda(CudaKernel /*kernel*/) {
  throw std::runtime_error("this philox was built without the CUDA toolkit");
}

}  // namespace philox::cli

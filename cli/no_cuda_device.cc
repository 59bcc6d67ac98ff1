#include <memory>
#include <stdexcept>

#include "cli/device.h"

namespace philox::cli {

std::unique_ptr<Device> OpenCuda() {
  throw std::runtime_error(
      "--device cuda: this philox was built without the CUDA toolkit");
}

}  // namespace philox::cli

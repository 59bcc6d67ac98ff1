// Where the command makes its values.

#ifndef PHILOX_CLI_DEVICE_H_
#define PHILOX_CLI_DEVICE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "philox/kernels/per_element.h"
#include "philox/kernels/placement.h"
#include "philox/state.h"

namespace philox::cli {

// Outputs are made in parts of this size, which bounds the memory used.
inline constexpr size_t kPartBytes = size_t{16} << 20;

class Device {
 public:
  struct Part {
    const void* values;  // In host memory, until the next call.
    double seconds;      // Spent making them, not copying them.
  };

  virtual ~Device() = default;

  virtual std::string Describe() const = 0;

  // `count` elements, of at most kPartBytes, at `where` in a flat array.
  virtual Part Fill(const AnyDistribution& distribution, const State& state,
                    uint64_t count, const Window& where) = 0;
};

std::unique_ptr<Device> OpenCpu(int threads);
// Throws if there is no GPU, or this build has no CUDA.
std::unique_ptr<Device> OpenCuda();

}  // namespace philox::cli

#endif  // PHILOX_CLI_DEVICE_H_

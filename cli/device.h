// Where the command makes its values.

#ifndef PHILOX_CLI_DEVICE_H_
#define PHILOX_CLI_DEVICE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "cli/recipe.h"
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/placement.h"
#include "philox/state.h"

namespace philox::cli {

// Outputs are made in parts of this size, which bounds the memory used.
inline constexpr size_t kPartBytes = size_t{16} << 20;

// `count` of an array's `total` rows, from `first` on.
struct Rows {
  uint64_t total;
  uint64_t first;
  uint64_t count;

  AnyView View(const Recipe& recipe, void* data) const {
    return {data, {count, recipe.row_size}, {}};
  }
  Window Where(const Recipe& recipe) const {
    return {{total, recipe.row_size}, {first, 0}};
  }
  size_t Bytes(const Recipe& recipe) const {
    return count * recipe.row_size * recipe.value.size;
  }
};

class Device {
 public:
  struct Part {
    const void* values;  // In host memory, until the next call.
    State next;          // The state after the whole array.
    double seconds;      // Spent making the values, not copying them.
  };

  virtual ~Device() = default;

  virtual std::string Describe() const = 0;

  // The rows, and the recipe's input, take at most kPartBytes each.
  virtual Part Fill(const Recipe& recipe, const State& state,
                    const Rows& rows) = 0;
};

std::unique_ptr<Device> OpenCpu(const cpu::Options& options);

// Whether a small fill takes the kernel that only large ones otherwise do.
enum class CudaKernel { kBySize, kForLargeFills };
// Throws std::runtime_error if there is no GPU, or this build has no CUDA.
std::unique_ptr<Device> OpenCuda(CudaKernel kernel = CudaKernel::kBySize);

}  // namespace philox::cli

#endif  // PHILOX_CLI_DEVICE_H_

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "cli/device.h"
#include "philox/kernels/cpu/fill.h"

namespace philox::cli {
namespace {

class CpuDevice : public Device {
 public:
  explicit CpuDevice(int threads) : options_{threads} {}

  std::string Describe() const override {
    return "cpu (" + std::string(NameOf(cpu::SupportedInstructionSets()[0])) +
           ", " +
           (options_.threads == 0 ? "all" : std::to_string(options_.threads)) +
           (options_.threads == 1 ? " thread)" : " threads)");
  }

  Part Fill(const AnyDistribution& distribution, const State& state,
            uint64_t count, const Window& where) override {
    buffer_.resize(count * distribution.type.value.size);
    const auto start = std::chrono::steady_clock::now();
    internal::FillOnCpu(distribution, internal::StateInput::Of(state),
                        {buffer_.data(), count, {}}, where, options_, nullptr);
    const std::chrono::duration<double> spent =
        std::chrono::steady_clock::now() - start;
    return {buffer_.data(), spent.count()};
  }

 private:
  cpu::Options options_;
  std::vector<char> buffer_;
};

}  // namespace

std::unique_ptr<Device> OpenCpu(int threads) {
  return std::make_unique<CpuDevice>(threads);
}

}  // namespace philox::cli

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
  explicit CpuDevice(const cpu::Options& options) : options_(options) {
    // The command checks its own lists, and some digests are of markers.
    options_.on_invalid = OnInvalid::kMark;
  }

  std::string Describe() const override {
    const cpu::InstructionSet set =
        options_.instruction_set.value_or(cpu::SupportedInstructionSets()[0]);
    return "cpu (" + std::string(NameOf(set)) + ", " +
           (options_.threads == 0 ? "all" : std::to_string(options_.threads)) +
           (options_.threads == 1 ? " thread)" : " threads)");
  }

  Part Fill(const Recipe& recipe, const State& state,
            const Rows& rows) override {
    buffer_.resize(rows.Bytes(recipe));
    State next = state;
    const auto start = std::chrono::steady_clock::now();
    recipe.Visit(recipe.input.data(), [&](const auto& op) {
      internal::FillOnCpu(
          op, internal::StateInput::Of(HostState(next).words, true),
          rows.View(recipe, buffer_.data()), rows.Where(recipe), options_);
    });
    const std::chrono::duration<double> spent =
        std::chrono::steady_clock::now() - start;
    return {buffer_.data(), next, spent.count()};
  }

 private:
  cpu::Options options_;
  std::vector<char> buffer_;
};

}  // namespace

std::unique_ptr<Device> OpenCpu(const cpu::Options& options) {
  return std::make_unique<CpuDevice>(options);
}

}  // namespace philox::cli

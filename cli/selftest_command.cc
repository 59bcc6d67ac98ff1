#include <cstddef>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "cli/device.h"
#include "cli/digests.h"
#include "philox/kernels/cpu/options.h"

namespace philox::cli {
namespace {

using Devices = std::vector<std::unique_ptr<Device>>;

void PrintCoverage() {
  struct Covered {
    int cases = 0;
    std::string dtypes;
  };
  std::map<std::string, Covered> by_name;
  for (const FrozenCase& frozen : Frozen().cases) {
    Covered& covered = by_name[frozen.name];
    ++covered.cases;
    const std::string dtype = " " + std::string(NameOf(frozen.dtype));
    if (covered.dtypes.find(dtype) == std::string::npos) {
      covered.dtypes += dtype;
    }
  }
  std::printf("%zu cases, each from %zu states:\n", Frozen().cases.size(),
              Frozen().states.size());
  for (const auto& [name, covered] : by_name) {
    std::printf("%4d %-27s%s\n", covered.cases, name.c_str(),
                covered.dtypes.c_str());
  }
  std::puts("");
}

// Without `only`, a GPU is checked if there is one.
Devices OpenDevices(const std::optional<std::string>& only) {
  Devices devices;
  if (only != "cuda") {
    for (const auto set : cpu::SupportedInstructionSets()) {
      devices.push_back(OpenCpu({0, set}));
    }
  }
  if (only == "cpu") return devices;
  try {
    devices.push_back(OpenCuda(CudaKernel::kBySize));
    devices.push_back(OpenCuda(CudaKernel::kForLargeFills));
  } catch (const std::runtime_error& error) {
    if (only) throw;
    std::printf("skipped  cuda: %s\n", error.what());
  }
  return devices;
}

void RunSelftest(const std::optional<std::string>& only) {
  PrintCoverage();
  bool all_match = true;
  for (const auto& device : OpenDevices(only)) {
    const std::vector<std::string> wrong = FindMismatches(*device);
    std::printf("%-8s %s\n", wrong.empty() ? "ok" : "FAILED",
                device->Describe().c_str());
    for (const std::string& label : wrong) {
      std::printf("         %s\n", label.c_str());
    }
    all_match = all_match && wrong.empty();
  }
  if (!all_match) {
    throw std::runtime_error(
        "some values differ from the frozen stream; please report this output");
  }
}

}  // namespace

void AddSelftestCommand(CLI::App& app) {
  const auto only = std::make_shared<std::optional<std::string>>();
  CLI::App& selftest = *app.add_subcommand(
      "selftest", "Check that this machine gives the frozen values");
  selftest
      .add_option("--device", *only, "Check this alone, and fail without it")
      ->transform(CLI::IsMember({"cpu", "cuda"}, CLI::ignore_case));
  selftest.callback([only] { RunSelftest(*only); });
}

}  // namespace philox::cli

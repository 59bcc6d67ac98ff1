#include <cstddef>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "conformance/digests.h"
#include "philox/kernels/run.h"

namespace philox::cli {
namespace {

using conformance::Frozen;
using conformance::FrozenCase;
using Targets = std::vector<std::unique_ptr<Target>>;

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
Targets OpenTargets(const std::optional<std::string>& only) {
  Targets targets;
  if (only != "cuda") {
    for (const auto set : cpu::SupportedInstructionSets()) {
      targets.push_back(
          std::make_unique<CpuTarget>(cpu::Options{0, set, OnInvalid::kMark}));
    }
  }
  if (only == "cpu") return targets;
  try {
    cuda::MakeTarget(0)->Describe();  // This throws if there is no GPU.
    targets.push_back(cuda::MakeTarget(0, {0, OnInvalid::kMark}));
    const cuda::Geometry of_large_fills = {cuda::Geometry::Kernel::kRuns,
                                           /*work=*/3};
    targets.push_back(
        cuda::MakeTarget(0, {0, OnInvalid::kMark, of_large_fills}));
  } catch (const std::runtime_error& error) {
    if (only) throw;
    std::printf("skipped  cuda: %s\n", error.what());
  }
  return targets;
}

void RunSelftest(const std::optional<std::string>& only) {
  PrintCoverage();
  bool all_match = true;
  for (const auto& target : OpenTargets(only)) {
    const std::vector<std::string> wrong = conformance::FindMismatches(*target);
    std::printf("%-8s %s\n", wrong.empty() ? "ok" : "FAILED",
                target->Describe().c_str());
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

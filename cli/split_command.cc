#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands.h"
#include "cli/standard_streams.h"
#include "cli/state_file.h"
#include "philox/children.h"
#include "philox/kernels/refuse.h"
#include "text/parse.h"

namespace philox::cli {
namespace {

struct SplitFlags {
  std::string count;
  std::optional<std::string> into;
  StateFile file;
};

constexpr uint64_t kMaxChildren = 10'000'000;

void RunSplit(const SplitFlags& flags) {
  const uint64_t count =
      text::ParseCount("the number of children", flags.count);
  if (count == 0 || count > kMaxChildren) {
    Refuse("the number of children must be from 1 to ", kMaxChildren,
           ", but is ", count);
  }
  std::vector<State> children(count);
  flags.file.Update([&](Checkpoint& checkpoint) {
    Split(flags.file.Select(checkpoint), children.data(), count);
    if (!flags.into) return;
    if (checkpoint.entries().count(*flags.into) != 0) {
      Refuse(flags.file.path, " already has '", *flags.into,
             "'; choose another name for --into");
    }
    checkpoint.Set(*flags.into, std::exchange(children, {}));
  });
  // Only now that the parent has moved on, so no run prints them again.
  for (const State& child : children) PrintState(child);
  FlushOutput("the parent has advanced, but its children could not be printed");
}

}  // namespace

void AddSplitCommand(CLI::App& app) {
  const auto flags = std::make_shared<SplitFlags>();
  CLI::App& split = *app.add_subcommand(
      "split", "Print new independent states, and advance their parent");
  split.add_option("count", flags->count, "How many")->required();
  flags->file.AddFlags(split, "--state", "The parent's file")->required();
  split.add_option("--into", flags->into,
                   "Save them in that file instead, as an array of this name");
  split.callback([flags] { RunSplit(*flags); });
}

}  // namespace philox::cli

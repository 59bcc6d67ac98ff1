#include <memory>
#include <optional>
#include <string>

#include "cli/commands.h"
#include "cli/standard_streams.h"
#include "cli/state_file.h"
#include "philox/kernels/refuse.h"
#include "text/parse.h"

namespace philox::cli {
namespace {

struct SkipFlags {
  std::optional<std::string> blocks;
  std::optional<std::string> subsequences;
  StateFile file;
};

void RunSkip(const SkipFlags& flags) {
  if (!flags.blocks && !flags.subsequences) {
    Refuse("skip needs a number of blocks, or --subsequences");
  }
  const Uint128 blocks = {
      text::ParseCount("the number of blocks", flags.blocks.value_or("0")),
      text::ParseCount("--subsequences", flags.subsequences.value_or("0"))};
  State moved;
  flags.file.Update(
      [&](Checkpoint& checkpoint) {
        State& saved = flags.file.Select(checkpoint);
        moved = saved = Skip(saved, blocks);
      },
      /*before_commit=*/
      [&] {
        PrintState(moved);
        FlushOutput();
      });
}

}  // namespace

void AddSkipCommand(CLI::App& app) {
  const auto flags = std::make_shared<SkipFlags>();
  CLI::App& skip =
      *app.add_subcommand("skip", "Advance a saved state, and print it");
  skip.add_option("blocks", flags->blocks, "Blocks of 16 bytes to skip");
  skip.add_option("--subsequences", flags->subsequences,
                  "Runs of 2^64 blocks to skip besides");
  flags->file.AddFlags(skip, "--state", "The file to advance")->required();
  skip.callback([flags] { RunSkip(*flags); });
}

}  // namespace philox::cli

#include <memory>
#include <optional>
#include <string>

#include "cli/commands.h"
#include "cli/standard_streams.h"
#include "cli/state_file.h"
#include "philox/entropy.h"
#include "philox/kernels/refuse.h"
#include "text/parse.h"

namespace philox::cli {
namespace {

struct SeedFlags {
  std::optional<std::string> seed;
  std::optional<std::string> phrase;
  bool entropy = false;
  std::optional<std::string> path;
  std::optional<std::string> name;
  bool force = false;
};

State MakeState(const SeedFlags& flags) {
  if (flags.seed) return text::ParseSeed("the seed", *flags.seed);
  if (flags.phrase) {
    return State::FromBytes(flags.phrase->data(), flags.phrase->size());
  }
  if (flags.entropy) return State::FromEntropy();
  Refuse("seed needs a number, a state's text, --phrase or --entropy");
}

// It prints before it saves, so that a run that fails has changed nothing.
void RunSeed(const SeedFlags& flags) {
  const State state = MakeState(flags);
  const auto print = [&] {
    PrintState(state);
    FlushOutput();
  };
  if (!flags.path) return print();
  const std::string& path = *flags.path;
  const std::string name = flags.name.value_or(kDefaultName);
  if (flags.force && !flags.name) {
    print();
    return SaveCheckpoint(path, {{name, state}}, WaitingFor(path));
  }
  const UpdateOptions options = {/*create=*/true, WaitingFor(path).on_wait,
                                 print};
  const auto add = [&](Checkpoint& checkpoint) {
    const auto& entries = checkpoint.entries();
    if (flags.name ? entries.count(name) != 0 && !flags.force
                   : !entries.empty()) {
      Refuse(path, " already has ", flags.name ? "'" + name + "'" : "a state",
             ", and reseeding could repeat numbers drawn from it; "
             "pass --force to replace it");
    }
    checkpoint.Set(name, state);
  };
  UpdateCheckpoint(path, add, options);
}

}  // namespace

void AddSeedCommand(CLI::App& app) {
  const auto flags = std::make_shared<SeedFlags>();
  CLI::App& seed = *app.add_subcommand("seed", "Make a state, and print it");
  CLI::Option* number = seed.add_option("seed", flags->seed, text::kSeedHelp);
  CLI::Option* phrase =
      seed.add_option("--phrase", flags->phrase, "Or hash these exact bytes")
          ->excludes(number);
  seed.add_flag("--entropy", flags->entropy, "Or ask the operating system")
      ->excludes(number, phrase);
  CLI::Option* file =
      seed.add_option("--state", flags->path, "Also save it in this new file")
          ->type_name("FILE");
  seed.add_option("--name", flags->name, "Add it to the file under this name")
      ->needs(file);
  seed.add_flag("--force", flags->force,
                "Replace the file or, with --name, that entry")
      ->needs(file);
  seed.callback([flags] { RunSeed(*flags); });
}

}  // namespace philox::cli

// The flags that pick a state in a file, and what commands do with it.

#ifndef PHILOX_CLI_STATE_FILE_H_
#define PHILOX_CLI_STATE_FILE_H_

#include <functional>
#include <optional>
#include <string>

#include "CLI/CLI.hpp"
#include "philox/state.h"
#include "philox/state_io/checkpoint_file.h"

namespace philox::cli {

// What `seed` calls a state that has no --name.
inline constexpr const char* kDefaultName = "default";

struct StateFile {
  std::string path;
  std::optional<std::string> name;
  std::optional<std::string> index;

  // Adds --name, --index and `flag`, which takes the path and is returned.
  CLI::Option* AddFlags(CLI::App& app, const char* flag, const char* help);

  // The entry that the flags mean: without --name, the only one or the default.
  std::string SelectName(const Checkpoint& checkpoint) const;
  State& Select(Checkpoint& checkpoint) const;

  // UpdateCheckpoint, which says so if it has to wait.
  void Update(const std::function<void(Checkpoint&)>& change,
              std::function<void()> before_commit = nullptr) const;
};

// A wait that prints why the command makes no progress, and that Ctrl-C ends.
WaitOptions WaitingFor(std::string path);

// Writes the state's text as one line of standard output.
void PrintState(const State& state);

}  // namespace philox::cli

#endif  // PHILOX_CLI_STATE_FILE_H_

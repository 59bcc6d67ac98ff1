#include "cli/state_file.h"

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <utility>
#include <variant>
#include <vector>

#include "cli/interrupt.h"
#include "philox/kernels/refuse.h"
#include "text/parse.h"

namespace philox::cli {

CLI::Option* StateFile::AddFlags(CLI::App& app, const char* flag,
                                 const char* help) {
  CLI::Option* file = app.add_option(flag, path, help)->type_name("FILE");
  app.add_option("--name", name, "Which entry, if the file has several")
      ->needs(file);
  app.add_option("--index", index, "Which state, if the entry is an array")
      ->needs(file);
  return file;
}

std::string StateFile::SelectName(const Checkpoint& checkpoint) const {
  const auto& entries = checkpoint.entries();
  std::string chosen = name.value_or(
      entries.size() == 1 ? entries.begin()->first : kDefaultName);
  try {
    checkpoint.at(chosen);
  } catch (const std::invalid_argument& error) {
    Refuse(path, ": ", error.what(), name ? "" : "; choose with --name");
  }
  return chosen;
}

State& StateFile::Select(Checkpoint& checkpoint) const {
  const std::string chosen = SelectName(checkpoint);
  if (std::holds_alternative<State>(checkpoint.at(chosen))) {
    if (index) Refuse(path, ": '", chosen, "' is one state; drop --index");
    return checkpoint.state(chosen);
  }
  std::vector<State>& array = checkpoint.array(chosen);
  const uint64_t i = index ? text::ParseCount("--index", *index) : array.size();
  if (i >= array.size()) {
    Refuse(path, ": '", chosen, "' is an array of ", array.size(),
           " states, and needs an --index below that");
  }
  return array[i];
}

void StateFile::Update(const std::function<void(Checkpoint&)>& change,
                       std::function<void()> before_commit) const {
  UpdateOptions options;
  options.on_wait = WaitingFor(path).on_wait;
  options.before_commit = std::move(before_commit);
  UpdateCheckpoint(path, change, options);
}

WaitOptions WaitingFor(std::string path) {
  const auto notice = [path = std::move(path)] {
    std::fprintf(stderr, "philox: waiting for another run to finish with %s\n",
                 path.c_str());
  };
  return {notice, CheckForInterrupt};
}

void PrintState(const State& state) { std::puts(ToText(state).c_str()); }

}  // namespace philox::cli

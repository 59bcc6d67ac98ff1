#include <csignal>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "cli/commands.h"
#include "cli/state_file.h"

namespace philox::cli {
namespace {

// One line for each state. An empty `name` leaves only the text.
void PrintEntry(const std::string& name, const Checkpoint::Entry& entry) {
  const auto* array = std::get_if<std::vector<State>>(&entry);
  if (array == nullptr) {
    if (!name.empty()) std::printf("%s  ", name.c_str());
    PrintState(std::get<State>(entry));
    return;
  }
  if (array->empty() && !name.empty()) std::printf("%s[]\n", name.c_str());
  for (size_t i = 0; i < array->size(); ++i) {
    if (!name.empty()) std::printf("%s[%zu]  ", name.c_str(), i);
    PrintState((*array)[i]);
  }
}

void RunShow(const StateFile& file) {
  // Nothing is lost if `head` has seen enough.
  std::signal(SIGPIPE, SIG_DFL);
  Checkpoint checkpoint = LoadCheckpoint(file.path);
  if (file.index) {
    PrintState(file.Select(checkpoint));
  } else if (file.name) {
    PrintEntry("", checkpoint.at(file.SelectName(checkpoint)));
  } else {
    for (const auto& [name, entry] : checkpoint.entries()) {
      PrintEntry(name, entry);
    }
  }
}

}  // namespace

void AddShowCommand(CLI::App& app) {
  const auto file = std::make_shared<StateFile>();
  CLI::App& show = *app.add_subcommand("show", "Print the states in a file");
  file->AddFlags(show, "file,--state", "The file to read")->required();
  show.callback([file] { RunShow(*file); });
}

}  // namespace philox::cli

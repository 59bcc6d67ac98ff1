#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <string>
#include <system_error>

#include "cli/commands.h"
#include "cli/interrupt.h"

namespace {

// CLI11 reads `--out "$UNSET"` as if the flag had not been given.
void RefuseEmptyValues(CLI::App& app) {  // NOLINT(misc-no-recursion)
  for (CLI::Option* option : app.get_options()) {
    option->check([](const std::string& value) {
      return value.empty() ? "the value is empty" : "";
    });
  }
  for (CLI::App* command : app.get_subcommands(nullptr)) {
    RefuseEmptyValues(*command);
  }
}

int Run(int argc, char** argv) {
  // `bazel run` starts in its own folder; paths mean the caller's.
  if (const char* folder = std::getenv("BUILD_WORKING_DIRECTORY")) {
    std::filesystem::current_path(folder);
  }
  CLI::App app("Random numbers that are the same on every CPU and GPU.",
               "philox");
  app.require_subcommand(1);
  philox::cli::AddFillCommand(app);
  philox::cli::AddStreamCommand(app);
  philox::cli::AddSeedCommand(app);
  philox::cli::AddShowCommand(app);
  philox::cli::AddSkipCommand(app);
  philox::cli::AddSplitCommand(app);
  philox::cli::AddSelftestCommand(app);
  RefuseEmptyValues(app);
  CLI11_PARSE(app, argc, argv);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write to standard output");
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  // A closed pipe or a file size limit becomes an error that names its file.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return Run(argc, argv);
  } catch (const philox::cli::Interrupted& interrupted) {
    std::raise(interrupted.signal);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "philox: %s\n", error.what());
  }
  return 1;
}

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/standard_streams.h"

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
  int status = 0;
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    // For a mistyped command, CLI11 would only say that one is required.
    const std::vector<std::string> unknown = app.remaining(true);
    if (error.get_name() == "RequiredError" && !unknown.empty()) {
      throw std::invalid_argument("'" + unknown[0] +
                                  "' is not known here; --help lists what is");
    }
    status = app.exit(error);
  }
  philox::cli::FlushOutput();
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  philox::cli::HoldClosedStreams();
  // A closed pipe or a file size limit becomes an error that names its file.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return Run(argc, argv);
  } catch (const philox::cli::Interrupted& interrupted) {
    std::raise(interrupted.signal);
  } catch (const std::bad_alloc&) {
    std::fputs("philox: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "philox: %s\n", error.what());
  }
  return 1;
}

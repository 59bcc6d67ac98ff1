// The subcommands. Each adds its flags and the callback that runs it.

#ifndef PHILOX_CLI_COMMANDS_H_
#define PHILOX_CLI_COMMANDS_H_

#include "CLI/CLI.hpp"

namespace philox::cli {

void AddFillCommand(CLI::App& app);
void AddSeedCommand(CLI::App& app);
void AddSelftestCommand(CLI::App& app);
void AddShowCommand(CLI::App& app);
void AddSkipCommand(CLI::App& app);
void AddSplitCommand(CLI::App& app);
void AddStreamCommand(CLI::App& app);

}  // namespace philox::cli

#endif  // PHILOX_CLI_COMMANDS_H_

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "cli/commands.h"
#include "philox/kernels/run.h"
#include "text/parse.h"

namespace philox::cli {
namespace {

struct StreamFlags {
  std::string seed;
  std::optional<std::string> bytes;
};

void RunStream(const StreamFlags& flags) {
  State state = text::ParseSeed("--seed", flags.seed);
  uint64_t left =
      flags.bytes ? text::ParseCount("--bytes", *flags.bytes) : UINT64_MAX;
  if (isatty(STDOUT_FILENO) != 0) {
    throw std::runtime_error(
        "stream writes raw bytes: pipe or redirect its output");
  }
  const Arguments bytes(FindSchema("bits", DType::kUint8));
  std::vector<uint8_t> buffer(size_t{1} << 16);
  while (left != 0) {
    Run(bytes, StateInput::Of(HostState(state).words, /*advance=*/true),
        View<uint8_t>(buffer), CpuTarget());
    const size_t count = std::min<uint64_t>(left, buffer.size());
    if (std::fwrite(buffer.data(), 1, count, stdout) != count ||
        std::fflush(stdout) != 0) {
      // A reader that has had enough is how an endless stream ends.
      if (errno == EPIPE) _exit(0);
      throw std::system_error(errno, std::generic_category(),
                              "cannot write to standard output");
    }
    left -= count;
  }
}

}  // namespace

void AddStreamCommand(CLI::App& app) {
  const auto flags = std::make_shared<StreamFlags>();
  CLI::App& stream = *app.add_subcommand(
      "stream", "Write raw bits to standard output, as little-endian words");
  stream.add_option("--seed", flags->seed, text::kSeedHelp)->required();
  stream.add_option("--bytes", flags->bytes, "Stop after this many");
  stream.callback([flags] { RunStream(*flags); });
}

}  // namespace philox::cli

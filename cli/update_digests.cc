// Rewrites the digests in cli/digests.txt from the scalar code, and lists those
// that changed:  ./bazelw run --config=cpu //cli:update_digests

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "cli/device.h"
#include "cli/digests.h"
#include "philox/state_io/atomic_file.h"

namespace philox::cli {
namespace {

void UpdateDigests() {
  const char* const root = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  if (root == nullptr) throw std::runtime_error("start this with `bazel run`");
  const auto scalar = OpenCpu({0, cpu::InstructionSet::kScalar});
  std::string text = kDigestsText;
  for (const FrozenCase& frozen : Frozen().cases) {
    const std::string digest = ComputeDigest(frozen, *scalar);
    if (digest == frozen.digest) continue;
    std::printf("changed: %s\n", frozen.label.c_str());
    text.replace(text.find(frozen.digest + " " + frozen.label + "\n"),
                 frozen.digest.size(), digest);
  }
  internal::AtomicFile file(std::filesystem::path(root) / "cli/digests.txt");
  file.Write(text.data(), text.size());
  file.Commit();
}

}  // namespace
}  // namespace philox::cli

int main() {
  try {
    philox::cli::UpdateDigests();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "update_digests: %s\n", error.what());
    return 1;
  }
}

// Rewrites the digests in conformance/digests.txt from the scalar code, and
// lists those that changed.
//
//   ./bazelw run --config=cpu //conformance:update_digests

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "conformance/digests.h"
#include "philox/kernels/cpu/target.h"
#include "philox/state_io/atomic_file.h"

namespace philox::conformance {
namespace {

void UpdateDigests() {
  const char* const root = std::getenv("BUILD_WORKSPACE_DIRECTORY");
  if (root == nullptr) throw std::runtime_error("start this with `bazel run`");
  const CpuTarget scalar({0, cpu::InstructionSet::kScalar, OnInvalid::kMark});
  std::string text = kDigestsText;
  for (const FrozenCase& frozen : Frozen().cases) {
    const std::string digest = ComputeDigest(frozen, scalar);
    if (digest == frozen.digest) continue;
    std::printf("changed: %s\n", frozen.label.c_str());
    text.replace(text.find(frozen.digest + " " + frozen.label + "\n"),
                 frozen.digest.size(), digest);
  }
  AtomicFile file(std::filesystem::path(root) / "conformance/digests.txt");
  file.Write(text.data(), text.size());
  file.Commit();
}

}  // namespace
}  // namespace philox::conformance

int main() {
  try {
    philox::conformance::UpdateDigests();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "update_digests: %s\n", error.what());
    return 1;
  }
}

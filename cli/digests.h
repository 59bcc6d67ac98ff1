// The frozen stream: cli/digests.txt, which is compiled in, and the way to
// check a device against it. That file describes its own format.

#ifndef PHILOX_CLI_DIGESTS_H_
#define PHILOX_CLI_DIGESTS_H_

#include <optional>
#include <string>
#include <vector>

#include "cli/device.h"
#include "cli/parse.h"
#include "cli/recipe.h"
#include "philox/kernels/dtype.h"
#include "philox/state.h"

namespace philox::cli {

extern const char kDigestsText[];

struct FrozenCase {
  std::string digest;
  std::string label;  // The rest of its line.
  std::string name;
  DType dtype;
  Settings settings;
  // None for a way to make states, which is host code on any device.
  std::optional<Recipe> recipe;
};

struct FrozenStream {
  std::vector<State> states;
  std::vector<FrozenCase> cases;
};

const FrozenStream& Frozen();

// What `device` gives today, to compare with `frozen.digest`.
std::string ComputeDigest(const FrozenCase& frozen, Device& device);

// The labels of the cases that `device` gets wrong.
std::vector<std::string> FindMismatches(Device& device);

}  // namespace philox::cli

#endif  // PHILOX_CLI_DIGESTS_H_

// The frozen stream: digests.txt, which is compiled in, and the way to check a
// target against it. That file describes its own format.

#ifndef PHILOX_CONFORMANCE_DIGESTS_H_
#define PHILOX_CONFORMANCE_DIGESTS_H_

#include <string>
#include <vector>

#include "philox/kernels/target.h"
#include "philox/state.h"
#include "text/parse.h"

namespace philox::conformance {

extern const char kDigestsText[];

struct FrozenCase : text::Label {
  std::string digest;
  std::string label;  // The rest of its line.

  // Whether it is a way to make states, and no name of the registry. Those are
  // host code on any target.
  bool makes_states() const {
    return name == "from_bytes" || name == "fold_in" || name == "split";
  }
};

struct FrozenStream {
  std::vector<State> states;
  std::vector<FrozenCase> cases;
};

const FrozenStream& Frozen();

// What `target` gives today, to compare with `frozen.digest`. Some cases have
// bad entries, so it must have OnInvalid::kMark.
std::string ComputeDigest(const FrozenCase& frozen, const Target& target);

// The labels of the cases that `target` gets wrong.
std::vector<std::string> FindMismatches(const Target& target);

}  // namespace philox::conformance

#endif  // PHILOX_CONFORMANCE_DIGESTS_H_

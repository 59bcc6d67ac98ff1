#ifndef PHILOX_KERNELS_OPS_WEIGHTED_PERMUTATION_WEIGHTED_PERMUTATION_H_
#define PHILOX_KERNELS_OPS_WEIGHTED_PERMUTATION_WEIGHTED_PERMUTATION_H_

#include <cstddef>
#include <cstdint>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/target.h"
#include "philox/kernels/view.h"

namespace philox {

// About 25 bytes for each weight.
size_t WeightedPermutationBytes(uint64_t weights);

// Up to 2^31 items in a random order, where each next one is picked from the
// rest in proportion to its weight. An output with fewer elements has the first
// few, which is a weighted sample without replacement. A weight of 0 is never
// picked. T is any real float type. It takes one state, and costs one block.
template <typename T, typename Int = int64_t>
struct WeightedPermutation {
  static constexpr const char* kName = "weighted_permutation";
  using Value = Int;
  View<const Canonical<T>> weights;
  Workspace workspace;  // Of WeightedPermutationBytes.

  void SetArguments(Arguments& arguments) const {
    arguments.Set("weights", weights);
  }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_WEIGHTED_PERMUTATION_WEIGHTED_PERMUTATION_H_

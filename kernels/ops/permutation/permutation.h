#ifndef PHILOX_KERNELS_OPS_PERMUTATION_PERMUTATION_H_
#define PHILOX_KERNELS_OPS_PERMUTATION_PERMUTATION_H_

#include <cstdint>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/view.h"
#include "philox/ops/permutation.h"  // IWYU pragma: export

namespace philox {

// Global element i is PermutationAt(n, state, i), so an output of m < n
// elements is a sample without replacement. Int has 32 or 64 bits. It costs
// one block, however many positions are read.
template <typename Int = int64_t>
struct Permutation {
  static constexpr const char* kName = "permutation";
  using Value = Int;
  uint64_t n;

  void SetArguments(Arguments& arguments) const { arguments.Set("n", n); }
};
Permutation(uint64_t)->Permutation<>;

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_PERMUTATION_PERMUTATION_H_

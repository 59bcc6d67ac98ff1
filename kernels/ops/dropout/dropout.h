#ifndef PHILOX_KERNELS_OPS_DROPOUT_DROPOUT_H_
#define PHILOX_KERNELS_OPS_DROPOUT_DROPOUT_H_

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/view.h"
#include "philox/ops/dropout.h"  // IWYU pragma: export

namespace philox {

// DropoutAt of each element of `in`, which may be the output itself. No mask is
// stored: Reserve a snapshot, then FillAt from it in the forward pass and, with
// the gradient as `in`, in the backward pass. Eight elements cost one block.
template <typename T>
struct Dropout {
  static constexpr const char* kName = "dropout";
  using Value = T;
  View<const Canonical<T>> in;
  double p;

  void SetArguments(Arguments& arguments) const {
    arguments.Set("x", in).Set("p", p);
  }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_DROPOUT_DROPOUT_H_

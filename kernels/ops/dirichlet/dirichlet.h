#ifndef PHILOX_KERNELS_OPS_DIRICHLET_DIRICHLET_H_
#define PHILOX_KERNELS_OPS_DIRICHLET_DIRICHLET_H_

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/view.h"
#include "philox/ops/dirichlet.h"  // IWYU pragma: export

namespace philox {

// Each row along the output's last dimension is a Dirichlet draw, so a window
// must hold whole rows. T is float or double. It costs what a Gamma<T> fill of
// the same size does.
template <typename T>
struct Dirichlet {
  static constexpr const char* kName = "dirichlet";
  using Value = T;
  View<const T> alpha;

  void SetArguments(Arguments& arguments) const {
    arguments.Set("alpha", alpha);
  }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_DIRICHLET_DIRICHLET_H_

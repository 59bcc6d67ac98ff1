#ifndef PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_MULTIVARIATE_NORMAL_H_
#define PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_MULTIVARIATE_NORMAL_H_

#include <cstddef>
#include <cstdint>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/target.h"
#include "philox/kernels/view.h"

namespace philox {

// About `dim` squared numbers of `element_size` bytes. `dim` is at most 16384.
size_t MultivariateNormalBytes(uint64_t dim, size_t element_size);

// Each row along the output's last dimension is a normal vector. T is float or
// double. `cov` is symmetric and positive semidefinite, and may be singular. It
// is factored in each call. The cost is that of a Normal<T> fill of the same
// size.
template <typename T>
struct MultivariateNormal {
  static constexpr const char* kName = "multivariate_normal";
  using Value = T;
  View<const T> mean;
  View<const T> cov;
  Workspace workspace;  // Of MultivariateNormalBytes.

  void SetArguments(Arguments& arguments) const {
    arguments.Set("mean", mean);
    arguments.Set("cov", cov);
  }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_MULTIVARIATE_NORMAL_H_

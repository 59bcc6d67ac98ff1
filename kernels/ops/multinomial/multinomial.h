#ifndef PHILOX_KERNELS_OPS_MULTINOMIAL_MULTINOMIAL_H_
#define PHILOX_KERNELS_OPS_MULTINOMIAL_MULTINOMIAL_H_

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/view.h"
#include "philox/ops/multinomial.h"

namespace philox {

// How often each category comes up in `n` trials. Each row along the output's
// last dimension is a draw. `pvals` are floats or doubles that sum to 1. It
// costs a block for each element.
template <typename T>
struct Multinomial {
  static constexpr const char* kName = "multinomial";
  using Value = int64_t;
  TrialCount n;
  View<const T> pvals;

  void SetArguments(Arguments& arguments) const {
    arguments.Set("n", n.value);
    arguments.Set("pvals", pvals);
  }
};

// The same for `nsample` items that are taken without replacement. `colors` has
// the number of items in each category.
template <typename T>
struct MultivariateHypergeometric {
  static constexpr const char* kName = "multivariate_hypergeometric";
  using Value = int64_t;
  View<const T> colors;
  TrialCount nsample;

  void SetArguments(Arguments& arguments) const {
    arguments.Set("colors", colors);
    arguments.Set("nsample", nsample.value);
  }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_MULTINOMIAL_MULTINOMIAL_H_

#ifndef PHILOX_KERNELS_OPS_DIRICHLET_SCHEMA_H_
#define PHILOX_KERNELS_OPS_DIRICHLET_SCHEMA_H_

#include "philox/kernels/plan/row_layout.h"
#include "philox/ops/dirichlet.h"

namespace philox::internal {

// A call is a fill of DirichletGamma, and then a row op that divides by the
// sums.
template <typename T>
struct DirichletArguments : DirichletGamma<T> {
  static constexpr const char* kName = "dirichlet";
  static constexpr const char* kDoc =
      "Rows that sum to 1, with concentrations `alpha`, of which one must be "
      "above 0. The shape is size + (k,).";
  static constexpr const char* kMethod = "gammas, and logarithms for tiny ones";
  static constexpr const char* kAccuracy =
      "a row of n is summed in its own type, so within n / 32 + 6 ULP; for an "
      "alpha below 1, a share whose gamma is g has up to 4 + 2 |log g| more";
  static constexpr int kValuesPerBlock =
      philox::kValuesPerBlock<DirichletGamma<T>>;
};

template <typename T>
PHILOX_FORCE_INLINE DirichletRow<T> GammasOf(const RowLayout& layout,
                                             const Row& item) {
  const StridedVector<T> out = layout.VectorAt<T>(item.at);
  return {out.first, out.stride, static_cast<int64_t>(out.size)};
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_DIRICHLET_SCHEMA_H_

#ifndef PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_SCHEMA_H_
#define PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_SCHEMA_H_

#include "philox/kernels/ops/multivariate_normal/factor.h"
#include "philox/kernels/plan/plan.h"

namespace philox::internal {

inline constexpr int kMean = 0;
inline constexpr int kCov = 1;

struct MultivariateNormalPlan : RowPlan {
  Region cov;

  template <typename T>
  SquareMatrix<T> Covariance() const {
    constexpr int64_t kSize = sizeof(T);
    return {reinterpret_cast<const T*>(cov.data), cov.byte_strides[0] / kSize,
            cov.byte_strides[1] / kSize};
  }
};

MultivariateNormalPlan PlanMultivariateNormal(const Request& request);

template <typename T>
PHILOX_FORCE_INLINE Factor<T> FactorOf(const RowLayout& layout) {
  return {static_cast<T*>(layout.workspace), Low(layout.row.size)};
}

template <typename T>
PHILOX_FORCE_INLINE StridedVector<const T> MeanAt(const RowLayout& layout,
                                                  const RowPosition& at) {
  return {AsPointer<T>(at.arrays[kMean]), layout.row.stride, layout.row.size};
}

template <typename T>
PHILOX_FORCE_INLINE bool IsFinite(const StridedVector<const T>& mean,
                                  uint32_t first = 0, uint32_t step = 1) {
  bool finite = true;
  for (uint64_t i = first; i < mean.size; i += step) {
    finite &= Finite<T>().Contain(math::Exact<T>(mean[i]));
  }
  return finite;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_SCHEMA_H_

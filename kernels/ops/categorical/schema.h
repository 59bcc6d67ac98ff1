#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_SCHEMA_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_SCHEMA_H_

#include <cstdint>

#include "philox/kernels/plan/plan.h"
#include "philox/ops/categorical.h"

namespace philox::internal {

// The arguments, by their places.
inline constexpr int kLogits = 0;
inline constexpr int kWeights = 1;
inline constexpr int kTemperature = 2;

// What a kernel needs to know of a call, beside its layout.
struct CategoricalCall {
  DType rows_dtype;
  bool logits;
  bool wide_out;           // Whether the output is int64.
  bool wide_temperatures;  // Whether an array of them is float64.
  double temperature;

  template <typename T>
  PHILOX_FORCE_INLINE CategoryRow<T> RowAt(const RowLayout& layout,
                                           const RowPosition& at) const {
    return {AsPointer<T>(logits ? at.arrays[kLogits] : at.arrays[kWeights]),
            layout.row.stride};
  }

  template <typename Real>
  PHILOX_FORCE_INLINE math::Exact<Real> TemperatureAt(
      const RowLayout& layout, const RowPosition& at) const {
    math::Exact<double> wide = temperature;
    if (layout.origin.arrays[kTemperature] != 0) {
      const uint64_t entry = at.arrays[kTemperature];
      wide = wide_temperatures
                 ? *AsPointer<double>(entry)
                 : math::ToDouble(math::Exact<float>(*AsPointer<float>(entry)));
      // Rounding must not bring a bad entry within the limits.
      if (!Temperatures<double>().Contain(wide)) wide = -1;
    }
    return wide.ConvertTo<Real>();
  }

  PHILOX_FORCE_INLINE void Store(uint64_t out, int64_t category) const {
    if (wide_out) {
      *AsPointer<int64_t>(out) = category;
    } else {
      *AsPointer<int32_t>(out) = static_cast<int32_t>(category);
    }
  }

  PHILOX_FORCE_INLINE void StoreMarker(const MarkerReport& report,
                                       uint64_t out) const {
    Store(out, wide_out ? InvalidValue<int64_t>() : InvalidValue<int32_t>());
    report.Send();
  }

  // Calls `visit` with a zero of the rows' type.
  template <typename Visit>
  void VisitRowType(const Visit& visit) const {
    VisitDType(rows_dtype, [&](auto zero) {
      if constexpr (RealTypes::IndexOf<decltype(zero)>() >= 0) visit(zero);
    });
  }
};

struct CategoricalPlan : RowPlan {
  CategoricalCall call;
};

CategoricalPlan PlanCategorical(const Request& request, size_t table_bytes = 0);

// The first of `count` running sums that is above `threshold`. The last one is.
template <typename SumAt>
PHILOX_FORCE_INLINE uint32_t FirstAbove(uint64_t threshold, uint32_t count,
                                        const SumAt& sum_at) {
  uint32_t first = 0;
  for (uint32_t left = count; left > 1; left -= left / 2) {
    first += sum_at(first + left / 2 - 1) <= threshold ? left / 2 : 0;
  }
  return first;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_SCHEMA_H_

// Refuses a bad row of logits or weights in host memory. A source file includes
// simd.h before this.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CHECK_ROWS_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CHECK_ROWS_H_

#include <cstdint>
#include <string>

#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/ops/categorical/row_loops.h"

namespace philox::internal {

// A part of a row of logits may be all -inf.
enum class RowsHold { kWeights, kLogits, kPartOfLogits };

template <typename T>
void CheckCategoryRows(const Arguments& arguments, size_t index,
                       LastDimension row, RowsHold hold, const CpuCall& call) {
  const bool logits = hold != RowsHold::kWeights;
  const auto has_bad_entry = [&](uint64_t first, uint64_t entries) {
    const CategoryRow<T> all = {AsPointer<T>(first), row.stride};
    return RunLoop<PeakLoop>(call.set, all, uint64_t{0}, entries, logits) >
           math::Format<RealOf<T>>::kLargest;
  };
  const auto search = [&](uint64_t first, uint64_t step, uint32_t count) {
    if (hold != RowsHold::kPartOfLogits) {
      count = FirstRowWithNoneAbove<T>(
          LowestEntry<math::Exact<RealOf<T>>>(logits).raw, row, first, step,
          count);
    }
    // Rows that follow each other are checked as one.
    const bool adjacent = step == row.size * row.stride * sizeof(T);
    if (adjacent && !has_bad_entry(first, count * row.size)) return count;
    uint32_t i = 0;
    while (i < count && !has_bad_entry(first + i * step, row.size)) ++i;
    return i;
  };
  const std::string rule =
      std::string("must be ") + arguments.schema().arguments[index].limits;
  CheckRows(arguments, index, rule.c_str(), call.threads, std::ref(search));
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CHECK_ROWS_H_

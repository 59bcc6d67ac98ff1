#ifndef PHILOX_KERNELS_CPU_INTERNAL_ENTRY_ORDER_H_
#define PHILOX_KERNELS_CPU_INTERNAL_ENTRY_ORDER_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>

#include "philox/kernels/plan/layout.h"
#include "philox/kernels/plan/region.h"

namespace philox::internal {

// Arrays broadcast against each other. Their entries are numbered in the order
// of the first array's memory, so that a transposed one is read in sequence.
class EntryOrder {
 public:
  void Add(int p, const Region& array) {
    ranks_[p] = array.shape.rank();
    layout_.origin.arrays[p] = AddressOf(array.data);
    empty_ |= array.size == 0;
    for (int d = 0; d < array.shape.rank(); ++d) {
      // An expanded array repeats one entry, which needs only one check.
      if (array.byte_strides[d] == 0) continue;
      FillAxis& axis = axes_[kMaxRank - array.shape.rank() + d];
      axis.extent = array.shape[d];
      axis.step.arrays[p] = array.byte_strides[d];
      if (axis.step.out == 0) axis.step.out = array.byte_strides[d];
    }
  }

  // Cuts them into pieces, as a fill with one entry to a block, and returns
  // how many entries there are.
  uint64_t Cut(uint32_t piece_size) {
    if (empty_) return 0;
    std::iota(order_.begin(), order_.end(), 0);
    std::sort(order_.begin(), order_.end(), [&](int a, int b) {
      return std::pair(axes_[a].distance(), b) >
             std::pair(axes_[b].distance(), a);
    });
    FillAxis sorted[kMaxRank];
    uint64_t count = 1;
    for (int d = kMaxRank - 1; d >= 0; --d) {
      FillAxis& axis = axes_[order_[d]];
      axis.extent = std::max<uint64_t>(axis.extent, 1);
      axis.step.out = axis.step.index = count;
      count *= axis.extent;
      sorted[d] = axis;
    }
    layout_.SetAxes(sorted, kMaxRank);
    layout_.CutRuns(piece_size, 1);
    return count;
  }

  const Layout& layout() const { return layout_; }

  uint64_t AddressAt(int p, uint64_t number) const {
    FillPosition at = layout_.origin;
    for (const FillAxis& axis : axes_) at.Move(axis.step, Along(axis, number));
    return at.arrays[p];
  }

  // Such as "[2, 0]", or nothing for an array with no dimensions.
  std::string SubscriptAt(int p, uint64_t number) const {
    std::string text;
    for (int d = kMaxRank - ranks_[p]; d < kMaxRank; ++d) {
      const bool varies = axes_[d].step.arrays[p] != 0;
      text += text.empty() ? "[" : ", ";
      text += std::to_string(varies ? Along(axes_[d], number) : 0);
    }
    return text.empty() ? text : text + "]";
  }

 private:
  static uint64_t Along(const FillAxis& axis, uint64_t number) {
    return number / axis.step.index % axis.extent;
  }

  std::array<FillAxis, kMaxRank> axes_ = {};  // Lined up at the last dimension.
  std::array<int, kMaxRank> order_ = {};      // Largest stride first.
  std::array<int, kMaxParameters> ranks_ = {};
  Layout layout_ = {};
  bool empty_ = false;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_ENTRY_ORDER_H_

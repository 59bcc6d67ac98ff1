#include "philox/kernels/layout.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <numeric>

namespace philox::internal {
namespace {

bool FollowsOn(const Axis& inner, const Axis& outer) {
  Position whole = {};
  whole.Move(inner.step, inner.extent);
  return std::memcmp(&whole, &outer.step, sizeof(Position)) == 0;
}

// Keeps the axes in order of distance, and `axis` after its equals.
void Insert(const Axis& axis, uint64_t distance, Layout& layout) {
  int i = layout.rank++;
  for (; i > 0 && Distance(layout.axes[i - 1].step) > distance; --i) {
    layout.axes[i] = layout.axes[i - 1];
  }
  layout.axes[i] = axis;
}

}  // namespace

void SetAxes(const Axis* dimensions, int count, Layout& layout) {
  layout.run = {1, {}};
  layout.rank = 0;
  for (int d = count - 1; d >= 0;) {
    Axis axis = dimensions[d--];
    if (axis.extent == 1) continue;
    for (; d >= 0 &&
           (dimensions[d].extent == 1 || FollowsOn(axis, dimensions[d]));
         --d) {
      axis.extent *= dimensions[d].extent;
    }
    if (axis.step.index == 1) {
      layout.run = axis;
    } else {
      Insert(axis, Distance(axis.step), layout);
    }
  }
}

uint64_t BlocksPerRun(const Layout& layout, uint32_t k) {
  // Every run starts at origin.index modulo `period`.
  uint64_t period = k;
  for (int d = 0; d < layout.rank; ++d) {
    period = std::gcd(period, layout.axes[d].step.index);
  }
  if (layout.list.indices.data != nullptr) {
    period = std::gcd(period, layout.list.values_per_index);
  }
  const uint64_t latest_slot = k - period + layout.origin.index % period;
  return (latest_slot + layout.run.extent + k - 1) / k;
}

void CutRuns(uint32_t piece_blocks, uint32_t k, Layout& layout) {
  layout.piece_blocks = piece_blocks;
  Axis pieces = {(BlocksPerRun(layout, k) + piece_blocks - 1) / piece_blocks,
                 {}};
  pieces.step.Move(layout.run.step, uint64_t{piece_blocks} * k);
  pieces.step.piece = uint64_t{piece_blocks} * k;
  if (pieces.extent > 1) Insert(pieces, Distance(layout.run.step), layout);
  layout.items = 1;
  for (int d = 0; d < layout.rank; ++d) layout.items *= layout.axes[d].extent;
}

}  // namespace philox::internal

#include "philox/kernels/plan/layout.h"

#include <cstdint>
#include <numeric>

namespace philox::internal {
namespace {

// A longer row is a good run by itself.
constexpr uint64_t kLongestJumpedRow = 4096;

}  // namespace

// Extends the run over `rows` if only the arrays' steps prevent that.
bool Layout::ExtendRunOver(const FillAxis& rows) {
  if (!has_arrays || run.extent == 1 || run.extent > kLongestJumpedRow ||
      rows.extent > INT32_MAX / run.extent) {
    return false;
  }
  FillAxis dense = rows;
  for (int p = 0; p < kMaxParameters; ++p) {
    dense.step.arrays[p] = run.step.arrays[p] * run.extent;
  }
  if (!run.IsContinuedBy(dense)) return false;
  jumps = {Low(run.extent), Divisor::Of(run.extent), {}};
  for (int p = 0; p < kMaxParameters; ++p) {
    jumps.bytes[p] = rows.step.arrays[p] - dense.step.arrays[p];
  }
  run.extent *= rows.extent;
  return true;
}

void Layout::SetAxes(const FillAxis* dimensions, int count) {
  run = {1, {}};
  loops.rank = 0;
  jumps = {};
  while (count > 0) {
    const FillAxis axis = TakeInnermost(dimensions, count);
    if (axis.extent == 1) continue;
    if (axis.step.index == 1) {
      run = axis;
    } else if (jumps.row_size != 0 || !ExtendRunOver(axis)) {
      loops.Insert(axis, axis.distance());
    }
  }
  run.step.in_run = 1;
}

uint64_t Layout::BlocksPerRun(uint32_t k) const {
  // Every run starts at origin.index modulo `period`.
  uint64_t period = k;
  for (int d = 0; d < loops.rank; ++d) {
    period = std::gcd(period, loops.axes[d].step.index);
  }
  if (list.indices.data != nullptr) {
    period = std::gcd(period, list.values_per_index);
  }
  const uint64_t latest_slot = k - period + origin.index % period;
  return (latest_slot + run.extent + k - 1) / k;
}

void Layout::CutRuns(uint32_t blocks, uint32_t k) {
  piece_blocks = blocks;
  FillAxis pieces = {(BlocksPerRun(k) + blocks - 1) / blocks, {}};
  pieces.step.Move(run.step, uint64_t{blocks} * k);
  if (pieces.extent > 1) loops.Insert(pieces, run.distance());
  items = loops.CountItems(0, loops.rank);
}

}  // namespace philox::internal

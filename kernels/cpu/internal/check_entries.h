// Finds the bad entries of arrays in host memory. A check refuses the first,
// with its index, before a call writes anything. Views are already checked by a
// Plan.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_CHECK_ENTRIES_H_
#define PHILOX_KERNELS_CPU_INTERNAL_CHECK_ENTRIES_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/plan/row_layout.h"
#include "philox/kernels/registry/arguments.h"

namespace philox::internal {

// Checks each combination of entries that broadcasting brings together, so its
// time follows the arrays' sizes and not the output's. `simd` may be null.
void CheckEntries(const Arguments& arguments, EntryCheck simd, int threads);

// The same for one argument of an op, if it is an array.
void CheckEntriesOf(const Arguments& arguments, size_t index, int threads);

// Takes `count` rows that are `step` bytes apart, and returns the number of the
// first bad one, or `count`.
using RowSearch =
    std::function<uint32_t(uint64_t first, uint64_t step, uint32_t count)>;

// Refuses a bad row of argument `index`. `rule` is like "must not be all 0".
void CheckRows(const Arguments& arguments, size_t index, const char* rule,
               int threads, const RowSearch& search);

// A RowSearch for a row of T that has no entry above `lowest`.
template <typename T>
uint32_t FirstRowWithNoneAbove(RealOf<T> lowest, LastDimension row,
                               uint64_t first, uint64_t step, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    const T* entry = AsPointer<T>(first + i * step);
    uint64_t left = row.size;
    for (; left != 0 && !(static_cast<RealOf<T>>(*entry) > lowest); --left) {
      entry += row.stride;
    }
    if (left == 0) return i;
  }
  return count;
}

// Returns the slots of a tile that have bad entries, and gives them the entries
// of a good slot, if there is one. The arrays must be the tile's own copies.
std::vector<size_t> ReplaceBadEntries(const Schema& schema,
                                      const TileEntries& entries, size_t slots);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_CHECK_ENTRIES_H_

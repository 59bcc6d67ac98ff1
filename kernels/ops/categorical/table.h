// A categorical's table: the running sums of one row, and a guide into them.
//
// A draw is still the first category whose sum is above a random threshold. The
// threshold's top bits choose a cell of the guide, which narrows that search to
// the few categories whose sums are in the cell (Chen and Asau, 1974).
//
// It is built in parts, in parallel: their peaks, their sums, then the running
// sums.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_TABLE_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_TABLE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "philox/kernels/ops/categorical/schema.h"

namespace philox::internal {

// The thresholds of IntegerBelow, for many draws: its one division is done
// beforehand.
struct Thresholds {
  using Value = uint64_t;
  using Sampler = IntegerSampler<math::Exact<uint64_t>, 2, /*kLazy=*/false>;
  Sampler sampler;

  PHILOX_FORCE_INLINE Sampler Prepare(const ReadScalar& /*read*/) const {
    return sampler;
  }
};

// The start of a table's memory. The sums follow, then the guide, and last what
// each part found during the building.
struct alignas(16) Table {
  // Marks a table that was built, and from a valid row.
  static constexpr uint64_t kValid = 0x7068696C6F785442;

  struct Part {
    double peak;
    uint64_t sum;
  };

  uint64_t status;
  uint64_t size;
  uint32_t log_cells;
  uint32_t part_size;  // A multiple of 1024.
  uint32_t cell_shift;
  // Past 2^23 categories the total can pass 64 bits. Each running sum, which is
  // still exact, then drops this many.
  uint32_t dropped_bits;
  Thresholds thresholds;

  // The sizes, for a table that is to serve about `draws`.
  static Table For(uint64_t size, uint64_t draws) {
    Table table = {
        0, size, 10, Low((size - 1) / (1024 * kMostParts) + 1) * 1024,
        0, 0,    {}};
    while (uint64_t{4} << table.log_cells < std::min(size, draws)) {
      ++table.log_cells;
    }
    return table;
  }
  static constexpr uint32_t kMostParts = 1024;

  PHILOX_FORCE_INLINE uint32_t part_count() const {
    return Low((size - 1) / part_size + 1);
  }
  PHILOX_FORCE_INLINE uint32_t cells() const { return 1u << log_cells; }
  PHILOX_FORCE_INLINE uint64_t bytes() const {
    return sizeof(Table) + 8 * size + 4 * (uint64_t{cells()} + 2) +
           sizeof(Part) * part_count();
  }

  // For the table at `memory`, which this one may be a copy of.
  PHILOX_FORCE_INLINE static uint64_t* sums(const Table* memory) {
    return reinterpret_cast<uint64_t*>(const_cast<Table*>(memory) + 1);
  }
  PHILOX_FORCE_INLINE uint32_t* guide(const Table* memory) const {
    return reinterpret_cast<uint32_t*>(sums(memory) + size);
  }
  PHILOX_FORCE_INLINE Part* parts(const Table* memory) const {
    return reinterpret_cast<Part*>(guide(memory) + cells() + 2);
  }

  // Completes this from the total of the weights, and returns Kept(total).
  PHILOX_FORCE_INLINE uint64_t SetTotal(Uint128 total) {
    for (dropped_bits = 0; total.high >> dropped_bits != 0;) ++dropped_bits;
    const uint64_t kept = Kept(total);
    for (cell_shift = 0; kept >> cell_shift >> log_cells != 0;) ++cell_shift;
    thresholds = {Thresholds::Sampler::For(0, kept - 1)};
    status = kValid;
    return kept;
  }
  PHILOX_FORCE_INLINE uint64_t Kept(Uint128 sum) const {
    return dropped_bits == 0
               ? sum.low
               : sum.low >> dropped_bits | sum.high << (64 - dropped_bits);
  }

  // The guide has the first category whose sum is above this, or else the last.
  PHILOX_FORCE_INLINE uint64_t LowestIn(uint32_t cell) const {
    return cell == cells() ? UINT64_MAX : uint64_t{cell} << cell_shift;
  }
};

// What draws need of a table.
struct TableSearch {
  const uint64_t* sums;
  const uint32_t* guide;
  uint32_t cell_shift;

  PHILOX_FORCE_INLINE explicit TableSearch(const Table* table)
      : sums(Table::sums(table)),
        guide(table->guide(table)),
        cell_shift(table->cell_shift) {}

  PHILOX_FORCE_INLINE const uint32_t* CellOf(uint64_t threshold) const {
    return guide + (threshold >> cell_shift);
  }

  // `first` and `last` are the guide's entries at CellOf(threshold) and after
  // it.
  PHILOX_FORCE_INLINE uint32_t Find(uint64_t threshold, uint32_t first,
                                    uint32_t last) const {
    return first + FirstAbove(threshold, last - first + 1,
                              [&](uint32_t j) { return sums[first + j]; });
  }
};

// A call that draws from a table. Unless `builds`, an earlier call has left
// that in the workspace.
struct TablePlan {
  CategoricalPlan row;  // The checks, and what the table is built from.
  FillPlan draws;
  Table* memory;
  Table sizes;
  bool builds;
};

// Whether `request` is to use a table. For so many draws or categories, one
// pays on this device.
bool UsesTable(const Request& request, uint64_t least_draws,
               uint64_t least_size);

TablePlan PlanTable(const Request& request);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_TABLE_H_

// Builds a categorical's table on the CPU, and draws from it. A source file
// includes simd.h before this.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CPU_TABLE_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CPU_TABLE_H_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cpu/internal/thread_pool.h"
#include "philox/kernels/cpu/internal/tile_filler.h"
#include "philox/kernels/ops/categorical/row_loops.h"
#include "philox/kernels/ops/categorical/table.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {

inline void FillGuide(Table* table, int threads) {
  const uint64_t* const sums = Table::sums(table);
  uint32_t* const guide = table->guide(table);
  const uint32_t last = Low(table->size - 1);
  ParallelFor(table->cells() + 1, table->cells(), threads,
              [&](uint64_t begin, uint64_t end) {
                const Table sizes = *table;
                uint32_t j = FirstAbove(sizes.LowestIn(Low(begin)), last + 1,
                                        [&](uint32_t i) { return sums[i]; });
                for (uint32_t cell = Low(begin); cell < end; ++cell) {
                  while (j < last && sums[j] <= sizes.LowestIn(cell)) ++j;
                  guide[cell] = j;
                }
              });
}

template <typename T>
void BuildTableOnCpu(const TablePlan& plan, const CpuCall& call) {
  using X = math::Exact<RealOf<T>>;
  const RowLayout& layout = plan.row.layout;
  const bool logits = plan.row.call.logits;
  Table& table = *plan.memory = plan.sizes;
  Table::Part* const parts = table.parts(&table);
  const uint32_t count = table.part_count();
  const auto for_each_part = [&](const auto& work) {
    ParallelFor(count, table.size / 2, call.threads,
                [&](uint64_t first, uint64_t stop) {
                  for (uint64_t p = first; p < stop; ++p) {
                    work(parts[p], p * table.part_size,
                         std::min((p + 1) * table.part_size, table.size));
                  }
                });
  };

  const CategoryRow<T> row = plan.row.call.RowAt<T>(layout, layout.origin);
  for_each_part([&](Table::Part& part, uint64_t begin, uint64_t end) {
    part.peak = RunLoop<PeakLoop>(call.set, row, begin, end, logits);
  });
  double peak = parts[0].peak;
  for (uint32_t p = 1; p < count; ++p) peak = std::max(peak, parts[p].peak);
  const WeighedRow<T> weighed = {
      row, RowScale<X>::For(
               static_cast<RealOf<T>>(peak), logits,
               plan.row.call.TemperatureAt<RealOf<T>>(layout, layout.origin))};
  if (!weighed.scale.valid) return;

  uint64_t* const sums = Table::sums(&table);
  for_each_part([&](Table::Part& part, uint64_t begin, uint64_t end) {
    RunLoop<RunningSumsLoop>(call.set, weighed, begin, end, uint64_t{0},
                             sums + begin);
    part.sum = sums[end - 1];
  });
  const auto sum_before = [&](const Table::Part* own) {
    Uint128 sum = 0;
    for (const Table::Part* part = parts; part < own; ++part) {
      sum = sum + part->sum;
    }
    return sum;
  };
  table.SetTotal(sum_before(parts + count));
  for_each_part([&](const Table::Part& part, uint64_t begin, uint64_t end) {
    const Table sizes = table;
    const Uint128 before = sum_before(&part);
    for (uint64_t j = begin; j < end; ++j) {
      sums[j] = sizes.Kept(before + sums[j]);
    }
  });
  FillGuide(&table, call.threads);
}

struct TableContext {
  const Table* table;  // Null if it is not valid.
  const CpuCall& call;
  size_t value_size;
};

// Each stage starts the loads of the next, since a large table is in no cache.
inline void DrawPieceFromTable(const TileWork& work, const Layout& layout,
                               const PlacedPiece& piece, const Block* words) {
  const auto& [table, call, value_size] =
      *static_cast<const TableContext*>(work.context);
  const CategoricalCall writer = {DType::kOther, false, value_size == 8, false,
                                  0};
  const auto out = [&](uint32_t i) {
    return piece.at.out + i * layout.run.step.out;
  };
  if (table == nullptr) {
    for (uint32_t i = 0; i < piece.count; ++i) {
      writer.StoreMarker(layout.report, out(i));
    }
    return;
  }
  const uint32_t blocks = (piece.skip + piece.count + 3) / 4;
  const OffStack<Array<BlockValues<Thresholds>, kTileBlocks>> made;
  if (const TileSampler sample = SimdSampler<Thresholds>(call.set)) {
    sample(&table->thresholds,
           {words, AlignTile(blocks), {piece.state.key}, call.passes},
           made->elements);
  } else {
    for (uint32_t i = 0; i < blocks; ++i) {
      (*made)[i] = SampleBlock<Thresholds>(
          table->thresholds.sampler, {words[i], piece.state, piece.block + i});
    }
  }

  const uint64_t* const thresholds = (*made)[0].begin() + piece.skip;
  const TableSearch search(table);
  constexpr uint32_t kAhead = 12;
  const uint32_t count = piece.count;
  const uint32_t fetching =
      table->size > 1 << 14 && count > 2 * kAhead ? count - 2 * kAhead : 0;
  for (uint32_t i = 0; i < count; ++i) {
    if (i < fetching) {
      __builtin_prefetch(search.CellOf(thresholds[i + 2 * kAhead]));
      __builtin_prefetch(search.sums + *search.CellOf(thresholds[i + kAhead]));
    }
    const uint32_t* const cell = search.CellOf(thresholds[i]);
    writer.Store(out(i), search.Find(thresholds[i], cell[0], cell[1]));
  }
}

inline void DrawFromTableOnCpu(TablePlan& plan, const Request& request,
                               const CpuCall& call) {
  const bool valid = plan.memory->status == Table::kValid &&
                     plan.memory->bytes() <= request.workspace.bytes;
  if (!valid && call.refuses_bad_entries) {
    Refuse("categorical: the workspace holds no table of a valid row");
  }
  const TableContext context = {valid ? plan.memory : nullptr, call,
                                plan.draws.out.element_size};
  TileWork work;
  work.fill_piece = DrawPieceFromTable;
  work.context = &context;
  work.cost = 16;
  RunTiles(plan.draws, request.state, call, work);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CPU_TABLE_H_

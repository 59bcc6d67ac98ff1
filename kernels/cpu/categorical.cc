#include "philox/ops/categorical.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "philox/kernels/cpu/check_entries.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cpu/op_loops.h"
#include "philox/kernels/cpu/run_plan.h"
#include "philox/kernels/cpu/thread_pool.h"
#include "philox/kernels/float_mode.h"
#include "philox/kernels/op_plans.h"
#include "philox/kernels/op_rows.h"

namespace philox::internal {
namespace {

constexpr uint32_t kDrawsPerItem = 1 << 14;

// Each chunk ends with a sum across lanes, and each draw goes through half a
// chunk in scalar code. This balances the two.
template <typename T>
uint32_t ChunkSize(uint32_t categories, uint32_t draws) {
  const auto best = static_cast<uint32_t>(std::sqrt(32.0 * categories / draws));
  const uint32_t least = (categories - 1) / RowSums<T>::kMaxChunks + 1;
  return std::clamp(best / 64 * 64, least, RowSums<T>::kMaxChunkSize);
}

template <typename T>
void DrawItem(const CategoricalDraws<T>& draws, const Layout& layout,
              const StateInput& states, const OpLoops& loops,
              const Position& run) {
  const auto item = draws.ItemAt(layout, run);
  RowSums<T> sums;
  sums.row = item.row;
  sums.size = draws.size;
  sums.chunk_size = ChunkSize<T>(draws.size, item.count);
  sums.logits = draws.logits;
  sums.temperature = item.temperature;
  loops.row_sums[RealTypes::IndexOf<T>()](&sums);

  const State state = states.ForRow(run.row);
  for (uint32_t i = 0; i < item.count; ++i) {
    draws.Draw(layout, item, item.row, sums.scale, sums.ends, sums.chunk_size,
               state, i);
  }
}

template <typename T>
void CheckInputs(const AnyCategorical& op, RowShape shape, const Passes& passes,
                 int threads) {
  if (op.has_temperatures) {
    CheckEntriesOf<TemperatureEntry<RealOf<T>>>(op.temperatures, passes,
                                                threads);
  }
  CheckRows("categorical", op.logits ? "logits" : "weights", op.rows,
            kElementType<T>, threads, [&](const void* row) -> const char* {
              RowSums<T> sums;
              sums.row = {static_cast<const T*>(row), shape.stride};
              sums.size = static_cast<uint32_t>(shape.size);
              sums.chunk_size = 0;
              sums.logits = op.logits;
              sums.temperature = 1;
              passes.ops->row_sums[RealTypes::IndexOf<T>()](&sums);
              if (sums.scale.valid) return nullptr;
              return op.logits ? "must be finite or -inf, and not all -inf"
                               : "must be finite, at least 0, and not all 0";
            });
}

}  // namespace

void FillOnCpu(const AnyCategorical& op, const StateInput& state,
               const AnyView& out, const Placement& where,
               const cpu::Options& options) {
  const DefaultFloatMode mode;
  const Passes& passes = PassesFor(options);
  CategoricalPlan plan = PlanCategorical(op, state, out, where);
  if (options.on_invalid == OnInvalid::kError) {
    VisitAmong(RealTypes{}, "dtype", op.rows_dtype, [&](auto zero) {
      CheckInputs<decltype(zero)>(op, plan.row, passes, options.threads);
    });
  }
  std::vector<State> storage;
  const StateInput claimed =
      Claim(plan.draws, state, options.on_invalid, storage);
  if (plan.draws.out.size == 0) return;

  Layout& layout = plan.draws.layout;
  CutRuns(plan.run_shares_row ? kDrawsPerItem : 1, 1, layout);
  const uint64_t cost =
      layout.items * plan.row.size / 2 + 16 * plan.draws.out.size;
  VisitAmong(RealTypes{}, "dtype", op.rows_dtype, [&](auto zero) {
    const auto draws = CategoricalDraws<decltype(zero)>::Of(op, plan);
    ParallelFor(layout.items, cost, options.threads,
                [&](uint64_t begin, uint64_t end) {
                  ForEachItem(layout, begin, end, [&](const Position& run) {
                    DrawItem(draws, layout, claimed, *passes.ops, run);
                  });
                });
  });
}

}  // namespace philox::internal

#include <atomic>
#include <cstdint>
#include <vector>

// clang-format off
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/ops/sample/cpu_passes.h"
// clang-format on
#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/ops/categorical/check_rows.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

// Calls `work(passes, position)` for each race.
template <typename T, typename Work>
void ForEachRace(const SamplePlan& plan, const CpuCall& call,
                 const Work& work) {
  struct Worker {
    Worker(const SamplePlan& all, const CpuCall& on, const Work& each)
        : layout(all.layout),
          passes(on, Low(layout.row.size), all.call.first_token),
          work(each) {}

    void Add(const Row& item) {
      passes.SetRow(SampleCall::RowAt<T>(layout, item.at));
      work(passes, item.at);
    }
    void Finish() const {}

    const RowLayout& layout;
    CpuPasses<T> passes;
    const Work& work;
  };
  RunRows<Worker>(plan.layout, plan.out.size * (plan.layout.row.size / 2 + 64),
                  call, plan, call, work);
}

template <typename T>
void CheckEnoughAreKept(const SamplePlan& plan, const CpuCall& call) {
  std::atomic<uint32_t> too_few = 0;
  ForEachRace<T>(plan, call, [&](CpuPasses<T>& passes, const RowPosition& at) {
    const auto kept =
        KeptTokens::Find(passes, plan.call.FiltersAt(plan.layout, at),
                         Low(plan.layout.row.size));
    uint32_t count = 0;
    passes.ForEachIn({kept.floor, SortKey(kept.scale.peak, 0)}, kept.scale,
                     [&](auto... /*token*/) { ++count; });
    if (count < plan.call.winners) too_few = count;
  });
  if (too_few != 0) {
    Refuse("sample: cannot take num_samples = ", plan.call.winners,
           " without replacement from a row of logits that has ",
           too_few.load(), " left after -inf and the filters");
  }
}

}  // namespace

template <>
void RunModuleOnCpu<SampleOp>(const Request& request, const CpuCall& call) {
  using Place = SampleArgument;
  const SamplePlan plan = PlanSample(request);
  plan.call.VisitRowType([&](auto zero) {
    using T = decltype(zero);
    const bool empty = plan.out.size == 0;
    if (call.refuses_bad_entries) {
      for (int i = Place::kTemperature; i <= Place::kMinP; ++i) {
        CheckEntriesOf(request.arguments, i, call.threads);
      }
      const bool is_shard =
          request.arguments.array(Place::kSortKeys) != nullptr;
      CheckCategoryRows<T>(
          request.arguments, Place::kLogits, plan.layout.row,
          is_shard ? RowsHold::kPartOfLogits : RowsHold::kLogits, call);
      if (!empty && plan.call.winners > 1) CheckEnoughAreKept<T>(plan, call);
    }
    std::vector<State> storage;
    const StateInput claimed = Claim(plan, request.state, call, storage);
    if (empty) return;
    ForEachRace<T>(
        plan, call, [&](CpuPasses<T>& passes, const RowPosition& at) {
          DrawWinners</*kOnlyRaces=*/false>(
              passes, plan.call, plan.layout,
              RaceInputs::At(plan.call, plan.layout, claimed, at), at);
        });
  });
}

}  // namespace philox::internal

#include <algorithm>
#include <cstdint>
#include <vector>

// clang-format off
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/ops/categorical/check_rows.h"
// clang-format on
#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/ops/weighted_permutation/schema.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

struct Item {
  uint64_t key;
  uint32_t number;

  bool operator<(const Item& other) const {
    return key != other.key ? key > other.key : number < other.number;
  }
};

constexpr uint32_t kStretch = 256;  // Items whose keys are made together.

struct KeysLoop {
  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(const double* weights, uint64_t* words) {
    using F = math::Lanes<double, Isa>;
    for (uint32_t i = 0; i < kStretch; i += Isa::template kLanes<double>) {
      Isa::Store(WeightKey(F::Of(Isa::template Load<double>(weights + i)),
                           LoadBits<uint64_t, Isa>(words + i))
                     .raw,
                 words + i);
    }
  }
};

template <typename T>
void MakeItems(const RowLayout& layout, const State& noise, const CpuCall& call,
               Item* items) {
  const uint64_t size = layout.row.size;
  ParallelFor(
      (size - 1) / kStretch + 1, 4 * size, call.threads,
      [&](uint64_t begin, uint64_t end) {
        for (uint64_t first = begin * kStretch; first < end * kStretch;
             first += kStretch) {
          const uint32_t count =
              Low(std::min<uint64_t>(kStretch, size - first));
          alignas(64) Block blocks[kStretch / 2];
          call.passes.consecutive(Skip(noise, first / 2), kStretch / 2, blocks,
                                  reinterpret_cast<char*>(blocks));
          double weights[kStretch] = {};
          uint64_t words[kStretch] = {};
          for (uint32_t i = 0; i < count; ++i) {
            weights[i] = WeightsOf<T>(layout)[Low(first) + i].raw;
            words[i] = SlotOf<uint64_t>(blocks[i / 2], static_cast<int>(i % 2));
          }
          RunLoop<KeysLoop>(call.set, +weights, +words);
          for (uint32_t i = 0; i < count; ++i) {
            items[first + i] = {words[i], Low(first) + i};
          }
        }
      });
}

template <typename T>
void CheckWeights(const Request& request, const CategoricalPlan& plan,
                  const CpuCall& call) {
  CheckCategoryRows<T>(request.arguments, 0, plan.layout.row,
                       RowsHold::kWeights, call);
  uint64_t positive = 0;
  for (uint32_t j = 0; j < plan.layout.row.size && positive < plan.global_size;
       ++j) {
    positive += WeightsOf<T>(plan.layout)[j] > 0 ? 1 : 0;
  }
  if (positive < plan.global_size) {
    Refuse("weighted_permutation: cannot take ", plan.global_size, " of the ",
           positive, " weights that are above 0");
  }
}

struct Writer {
  Writer(const CategoricalPlan& all, const Item* sorted)
      : plan(all), items(sorted) {}

  void Add(const Row& element) const {
    const auto [index, in_range] =
        GlobalIndex::Of(element.at, plan.layout.list);
    if (!in_range || items[0].key == kBadWeightKey ||
        items[index].key == kWeightlessKey) {
      return plan.call.StoreMarker(plan.layout.report, element.at.out);
    }
    plan.call.Store(element.at.out, items[index].number);
  }
  void Finish() const {}

  const CategoricalPlan& plan;
  const Item* items;
};

}  // namespace

template <>
void RunModuleOnCpu<WeightedPermutationOp>(const Request& request,
                                           const CpuCall& call) {
  const CategoricalPlan plan = PlanWeightedPermutation(request);
  plan.call.VisitRowType([&](auto zero) {
    using T = decltype(zero);
    if (call.refuses_bad_entries) CheckWeights<T>(request, plan, call);
    std::vector<State> storage;
    const State state = Claim(plan, request.state, call, storage).value;
    if (plan.out.size == 0) return;

    auto* const items = static_cast<Item*>(plan.layout.workspace);
    MakeItems<T>(plan.layout, NoiseState(state, 0), call, items);
    Item* const taken = items + plan.global_size;
    Item* const end = items + plan.layout.row.size;
    // A heap is quicker only if nearly all items can be dismissed at a glance.
    if (plan.global_size < plan.layout.row.size / 64) {
      std::partial_sort(items, taken, end);
    } else {
      std::nth_element(items, taken, end);
      std::sort(items, taken);
    }
    RunRows<Writer>(plan.layout, plan.out.size, call, plan, items);
  });
}

}  // namespace philox::internal

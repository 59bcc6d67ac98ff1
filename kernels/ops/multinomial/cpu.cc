#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/lanes_io.h"
#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/ops/multinomial/schema.h"

namespace philox::internal {
namespace {

constexpr uint64_t kRejected = ~uint64_t{0};

// An attempt at each of `size` splits. It reads and writes whole vectors.
template <typename Split>
struct AttemptLoop {
  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(const uint64_t* words,
                                      const int64_t* counts,
                                      const int64_t* nodes, uint32_t size,
                                      uint64_t* rights) {
    using On = Conditional<kIsSame<Split, HypergeometricSplit>,
                           typename Isa::Narrowest, Isa>;
    for (uint32_t i = 0; i < size; i += On::template kLanes<uint64_t>) {
      const auto [right, accepted] = Split::TryRight(
          LoadBits<uint64_t, On>(words + i),
          math::SignedToFloat(LoadBits<uint64_t, On>(counts + i)),
          LoadBits<uint64_t, On>(nodes + i));
      On::Store(Select(accepted, right, kRejected).raw, rights + i);
    }
  }
};

// CountTree::ShareOut for many rows at once. The splits of one level of them
// all wait in a queue, so that they fill vectors.
template <typename Split>
class Sharer {
 public:
  Sharer(const MultinomialPlan& plan, const StateInput& state,
         const CpuCall& call)
      : plan_(plan), state_(state), call_(call) {}

  void Add(const Row& item) {
    const RowLayout& layout = plan_.layout;
    const CountTree<Split> tree = {layout.VectorAt<int64_t>(item.at)};
    const auto [first, in_range] = GlobalIndex::Of(item.at, layout.list);
    OneThread alone;
    if (!in_range) return tree.cells.Mark(alone);
    if (row_count_ != 0 && item.at.arrays[0] == weighed_[0] &&
        item.at.arrays[1] == weighed_[1]) {
      const StridedVector<int64_t> same = rows_[row_count_ - 1].cells;
      for (uint64_t j = 0; j < same.size; ++j) tree.cells[j] = same[j];
    } else if (tree.Weigh(plan_.call.MassesAt(layout, item.at),
                          plan_.call.CountAt(layout, item.at), alone)) {
      weighed_ = {item.at.arrays[0], item.at.arrays[1]};
    } else {
      return;
    }
    rows_[row_count_++] = {tree.cells,
                           Skip(state_.ForRow(item.at.entry), first)};
    if (row_count_ == kCapacity ||
        row_count_ * tree.cells.size >= kCellsInCache) {
      Finish();
    }
  }

  void Finish() {
    const uint64_t size = plan_.layout.event.extent;
    for (uint64_t half = CountTree<Split>::TopHalf(size); half != 0;
         half /= 2) {
      for (uint32_t r = 0; r < row_count_; ++r) {
        const auto [cells, state] = rows_[r];
        for (uint64_t middle = half; middle < size; middle += 2 * half) {
          Enqueue(&cells[middle - half], &cells[middle], Skip(state, middle));
        }
      }
      Flush();
    }
    row_count_ = 0;
  }

 private:
  static constexpr uint32_t kCapacity = 256;
  static constexpr uint64_t kCellsInCache = 1 << 14;

  struct WaitingRow {
    StridedVector<int64_t> cells;
    State state;  // At its first element.
  };

  // An empty node is written and then dropped, since a branch would often be
  // mispredicted.
  void Enqueue(int64_t* left, int64_t* right, const State& state) {
    lefts_[size_] = left;
    rights_[size_] = right;
    counts_[size_] = *left;
    nodes_[size_] = std::exchange(*right, 0);
    StoreAsBlock(state.counter, blocks_[size_]);
    StoreAsBlock(state.key, keys_[size_]);
    size_ += *left != 0 ? 1 : 0;
    if (size_ == kCapacity) Flush();
  }

  void Flush() {
    for (uint64_t attempt = 0; size_ != 0; ++attempt) {
      const uint32_t padded = AlignTile(size_);
      for (uint32_t i = size_; i < padded; ++i) {
        counts_[i] = counts_[0];
        nodes_[i] = nodes_[0];
        blocks_[i] = keys_[i] = {};
      }
      // The counters become their blocks, from which the retry blocks are made.
      Block* const made = attempt == 0 ? blocks_ : retries_;
      call_.passes.gathered(blocks_, {0, keys_}, attempt, padded, made);
      for (uint32_t i = 0; i < padded; ++i) {
        words_[i] = SlotOf<uint64_t>(made[i], 0);
      }
      RunLoop<AttemptLoop<Split>>(call_.set, +words_, +counts_, +nodes_, size_,
                                  +results_);
      StoreAccepted();
    }
  }

  // The rejected splits stay in the queue.
  void StoreAccepted() {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < size_; ++i) {
      if (results_[i] != kRejected) {
        *rights_[i] = static_cast<int64_t>(results_[i]);
        *lefts_[i] = counts_[i] - *rights_[i];
        continue;
      }
      lefts_[kept] = lefts_[i];
      rights_[kept] = rights_[i];
      counts_[kept] = counts_[i];
      nodes_[kept] = nodes_[i];
      blocks_[kept] = blocks_[i];
      keys_[kept++] = keys_[i];
    }
    size_ = kept;
  }

  alignas(64) Block blocks_[kCapacity];
  Block keys_[kCapacity];
  Block retries_[kCapacity];
  uint64_t words_[kCapacity];
  uint64_t results_[kCapacity];
  int64_t counts_[kCapacity];
  int64_t nodes_[kCapacity];
  int64_t* lefts_[kCapacity];
  int64_t* rights_[kCapacity];
  WaitingRow rows_[kCapacity];
  const MultinomialPlan& plan_;
  const StateInput& state_;
  const CpuCall& call_;
  Array<uint64_t, 2> weighed_ = {};  // The arguments of the last waiting row.
  uint32_t size_ = 0;
  uint32_t row_count_ = 0;
};

// The mass that CountTree::Weigh finds, with the same rounding. Like the digits
// of a binary counter, `waiting` has a sum for each complete subtree so far.
template <typename Split>
Mass TotalOf(const MassRow& row, uint64_t size) {
  Mass waiting[64];
  int count = 0;
  for (uint64_t j = 0; j < size; ++j) {
    Mass sum = Split::MassOf(row[j]);
    for (uint64_t bits = j; bits % 2 != 0; bits /= 2) {
      sum = waiting[--count] + sum;
    }
    waiting[count++] = sum;
  }
  Mass total = 0;
  while (count != 0) total = waiting[--count] + total;
  return total;
}

template <typename Split>
void CheckArrays(const Arguments& arguments, const MultinomialPlan& plan,
                 int threads) {
  const MultinomialCall& own = plan.call;
  const LastDimension& row = plan.layout.row;
  CheckEntriesOf(arguments, own.counts, threads);
  CheckRows(
      arguments, own.masses, Split::kRowRule, threads,
      [&](uint64_t first, uint64_t step, uint32_t count) {
        uint32_t i = 0;
        while (i < count &&
               Split::CanShare(TotalOf<Split>({first + i * step, row.stride,
                                               own.has_wide_masses},
                                              row.size),
                               own.count)) {
          ++i;
        }
        return i;
      });
}

}  // namespace

template <>
void RunModuleOnCpu<MultinomialOp>(const Request& request,
                                   const CpuCall& call) {
  const MultinomialPlan plan = PlanMultinomial(request);
  VisitPlace(Splits{}, request, [&](auto type) {
    using Split = typename decltype(type)::Type;
    if (call.refuses_bad_entries) {
      CheckArrays<Split>(request.arguments, plan, call.threads);
    }
    std::vector<State> storage;
    const StateInput state = Claim(plan, request.state, call, storage);
    if (plan.out.size == 0) return;
    RunRows<Sharer<Split>>(plan.layout, 16 * plan.out.size, call, plan, state,
                           call);
  });
}

}  // namespace philox::internal

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/ops/categorical/check_rows.h"
#include "philox/kernels/ops/categorical/cpu_table.h"
#include "philox/kernels/ops/categorical/draw_queue.h"
#include "philox/kernels/ops/categorical/row_loops.h"
#include "philox/kernels/ops/categorical/schema.h"

namespace philox::internal {

namespace {

// With more draws than this, even a short row is worth summing on its own.
constexpr uint64_t kMostDrawsInColumns = 16;
constexpr uint32_t kDrawsPerItem = 1 << 14;

struct Job {
  const CategoricalPlan& plan;
  const StateInput& state;
  const CpuCall& call;

  uint32_t size() const { return Low(plan.layout.row.size); }

  // Queues the draws of `item`, whose weights sum to `total`, or to 0 if the
  // row is not valid. It calls `flush` whenever the queue is full.
  template <typename Flush>
  void Queue(const Row& item, uint64_t total, uint32_t row, DrawQueue& queue,
             const Flush& flush) const {
    uint64_t entry = item.at.entry;
    State own = state.ForRow(entry);
    ForEachDraw(plan.layout, item, [&](const RowPosition& at) {
      const auto [index, in_range] = GlobalIndex::Of(at, plan.layout.list);
      if (total == 0 || !in_range) {
        return plan.call.StoreMarker(plan.layout.report, at.out);
      }
      if (at.entry != entry) own = state.ForRow(entry = at.entry);
      queue.Add(own, index, at.out, total, row);
      if (queue.full()) flush();
    });
  }
};

// Saves short rows up, and then sums them with a lane for each.
template <typename T>
class ShortRows {
 public:
  explicit ShortRows(const Job& job) : job_(job), queue_(job.call.passes) {}

  void Add(const Row& item) {
    const CategoricalPlan& plan = job_.plan;
    const CategoryRow<T> row = plan.call.RowAt<T>(plan.layout, item.at);
    for (uint32_t j = 0, size = job_.size(); j < size; ++j) {
      columns_.entries[j][count_] = row[j].raw;
    }
    columns_.temperatures[count_] =
        plan.call.TemperatureAt<RealOf<T>>(plan.layout, item.at).raw;
    items_[count_++] = item;
    if (count_ == Columns::kRows) Finish();
  }

  void Finish() {
    const uint32_t size = job_.size();
    if (count_ == 0) return;
    for (uint32_t j = 0; count_ != Columns::kRows && j < size; ++j) {
      std::fill(columns_.entries[j] + count_, std::end(columns_.entries[j]), 0);
    }
    std::fill(columns_.temperatures + count_, std::end(columns_.temperatures),
              1);
    RunLoop<Columns>(job_.call.set, &columns_, size, count_,
                     job_.plan.call.logits);

    const auto flush = [&] {
      queue_.Flush([&](const DrawQueue::Draw& draw, uint64_t threshold) {
        job_.plan.call.Store(draw.out,
                             FirstAbove(threshold, size, [&](uint32_t j) {
                               return columns_.SumAt(j, draw.row);
                             }));
      });
    };
    for (uint32_t row = 0; row < count_; ++row) {
      const uint64_t total =
          columns_.valid[row] != 0 ? columns_.SumAt(size - 1, row) : 0;
      job_.Queue(items_[row], total, row, queue_, flush);
    }
    flush();
    count_ = 0;
  }

 private:
  using Columns = RowColumns<RealOf<T>>;

  Columns columns_;
  Row items_[Columns::kRows];
  const Job& job_;
  DrawQueue queue_;
  uint32_t count_ = 0;
};

// Keeps a row's running sum at the end of each chunk of entries. A draw finds
// its chunk among those, and then sums that chunk again entry by entry.
template <typename T>
class LongRows {
 public:
  explicit LongRows(const Job& job) : job_(job), queue_(job.call.passes) {
    const uint32_t size = job.size();
    const uint64_t draws = job.plan.layout.draws;
    // Ending a chunk costs about as much as 80 entries of a draw's search.
    const auto best = static_cast<uint32_t>(
        std::sqrt(80.0 * size / static_cast<double>(draws)));
    const uint32_t least = (size - 1) / kMostChunks + 1;
    chunk_ = least == 1 && best < kMostLanes
                 ? 1
                 : (std::max(best, least) + kMostLanes - 1) / kMostLanes *
                       kMostLanes;
    chunks_ = (size - 1) / chunk_ + 1;
  }

  void Add(const Row& item) {
    // A row's items come in order, and share its sums.
    if (item.first_draw == 0 || !has_sums_) Sum(item);
    const auto flush = [&] {
      queue_.Flush([&](const DrawQueue::Draw& draw, uint64_t threshold) {
        job_.plan.call.Store(draw.out, Find(threshold));
      });
    };
    job_.Queue(item, weighed_.scale.valid ? sums_[chunks_ - 1] : 0, 0, queue_,
               flush);
    flush();
  }

  void Finish() const {}

 private:
  using X = math::Exact<RealOf<T>>;
  static constexpr uint32_t kMostChunks = 8192;

  void Sum(const Row& item) {
    const CategoricalCall& call = job_.plan.call;
    const cpu::InstructionSet set = job_.call.set;
    const uint64_t begin = 0;
    const uint64_t end = job_.size();
    const CategoryRow<T> row = call.RowAt<T>(job_.plan.layout, item.at);
    weighed_ = {
        row,
        RowScale<X>::For(
            RunLoop<PeakLoop>(set, row, begin, end, call.logits), call.logits,
            call.TemperatureAt<RealOf<T>>(job_.plan.layout, item.at))};
    if (chunk_ == 1) {
      RunLoop<RunningSumsLoop>(set, weighed_, begin, end, uint64_t{0}, +sums_);
    } else {
      RunLoop<ChunkSumsLoop>(set, weighed_, begin, end, chunk_, uint64_t{0},
                             +sums_);
    }
    has_sums_ = true;
  }

  uint32_t Find(uint64_t threshold) const {
    const uint32_t chunk =
        FirstAbove(threshold, chunks_, [&](uint32_t c) { return sums_[c]; });
    if (chunk_ == 1) return chunk;
    uint64_t total = chunk == 0 ? 0 : sums_[chunk - 1];
    for (uint64_t j = uint64_t{chunk} * chunk_;; j += kMostLanes) {
      const uint32_t count =
          Low(std::min<uint64_t>(kMostLanes, job_.size() - j));
      uint64_t sums[kMostLanes];
      RunLoop<RunningSumsLoop>(job_.call.set, weighed_, j, j + count, total,
                               +sums);
      total = sums[count - 1];
      if (total > threshold) {
        return Low(j) + FirstAbove(threshold, count,
                                   [&](uint32_t i) { return sums[i]; });
      }
    }
  }

  uint64_t sums_[kMostChunks];
  const Job& job_;
  DrawQueue queue_;
  WeighedRow<T> weighed_;
  uint32_t chunk_;
  uint32_t chunks_;
  bool has_sums_ = false;
};

template <typename T>
void CheckEntriesIfAsked(const Arguments& arguments,
                         const CategoricalPlan& plan, const CpuCall& call) {
  if (!call.refuses_bad_entries) return;
  const bool logits = plan.call.logits;
  CheckEntriesOf(arguments, kTemperature, call.threads);
  CheckCategoryRows<T>(arguments, logits ? kLogits : kWeights, plan.layout.row,
                       logits ? RowsHold::kLogits : RowsHold::kWeights, call);
}

void RunWithTable(const Request& request, const CpuCall& call) {
  TablePlan plan = PlanTable(request);
  if (plan.builds) {
    plan.row.call.VisitRowType([&](auto zero) {
      CheckEntriesIfAsked<decltype(zero)>(request.arguments, plan.row, call);
      BuildTableOnCpu<decltype(zero)>(plan, call);
    });
  }
  DrawFromTableOnCpu(plan, request, call);
}

}  // namespace

template <>
void RunModuleOnCpu<CategoricalOp>(const Request& request,
                                   const CpuCall& call) {
  if (UsesTable(request, kLeastDrawsForTable, kMaxCategories + 1)) {
    return RunWithTable(request, call);
  }
  CategoricalPlan plan = PlanCategorical(request);
  plan.call.VisitRowType([&](auto zero) {
    using T = decltype(zero);
    CheckEntriesIfAsked<T>(request.arguments, plan, call);
    std::vector<State> storage;
    const StateInput claimed = Claim(plan, request.state, call, storage);
    if (plan.out.size == 0) return;

    RowLayout& layout = plan.layout;
    layout.CutDraws(kDrawsPerItem);
    const uint64_t cost = layout.rows * layout.row.size / 2 + 8 * plan.out.size;
    const Job job = {plan, claimed, call};
    if (layout.row.size <= RowColumns<RealOf<T>>::kLongest &&
        layout.draws <= kMostDrawsInColumns) {
      RunRows<ShortRows<T>>(layout, cost, call, job);
    } else {
      RunRows<LongRows<T>>(layout, cost, call, job);
    }
  });
}

}  // namespace philox::internal

// Builds a categorical's table on a GPU, and draws from it. A thread block
// takes each part.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_TABLE_CUH_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_TABLE_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/fill_kernels.cuh"
#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/ops/categorical/cuda_draw.cuh"
#include "philox/kernels/ops/categorical/table.h"

namespace philox::internal {

struct TableBuild {
  Table* memory;
  Table sizes;
  CategoricalCall call;
};

// One thread block's work on the parts of a row. Each stage first combines what
// all parts found in the one before.
template <typename T>
class TableParts {
 public:
  using X = math::Exact<RealOf<T>>;

  // A part, and the sum of the weights before it.
  struct Start {
    uint32_t part;
    Uint128 before;
  };

  __device__ TableParts(const TableBuild& build, const RowLayout& layout,
                        BlockGroup& group)
      : build_(build),
        layout_(layout),
        group_(group),
        parts_(build.sizes.parts(build.memory)),
        count_(build.sizes.part_count()),
        lowest_(LowestEntry<X>(build.call.logits)) {}

  __device__ __forceinline__ void FindPeak(uint32_t part) {
    X peak = lowest_;
    ForEachEntry(part, [&](X x) { peak = RaisePeak(peak, x, lowest_); });
    peak = Highest(peak);
    if (threadIdx.x == 0) parts_[part].peak = math::ToDouble(peak).raw;
  }

  // Returns whether the row is valid. The functions below need this first.
  __device__ __forceinline__ bool Scale() {
    X peak = lowest_;
    ForEachOwnPart([&](uint32_t part) {
      peak = AtLeast(peak,
                     math::NarrowTo<X>(math::Exact<double>(parts_[part].peak)));
    });
    scale_ = RowScale<X>::For(
        Highest(peak), build_.call.logits,
        build_.call.TemperatureAt<RealOf<T>>(layout_, layout_.origin));
    return scale_.valid;
  }

  __device__ __forceinline__ void FindSum(uint32_t part) {
    uint64_t sum = 0;
    ForEachEntry(part, [&](X x) { sum += scale_.Weight(x); });
    sum = group_.Reduce(sum, [](uint64_t a, uint64_t b) { return a + b; });
    if (threadIdx.x == 0) parts_[part].sum = sum;
  }

  // The total of the parts' sums. The functions below need this first.
  __device__ __forceinline__ Uint128 Accumulate() {
    uint64_t lows = 0;
    uint64_t highs = 0;
    ForEachOwnPart([&](uint32_t part) {
      lows += Low(parts_[part].sum);
      highs += High(parts_[part].sum);
    });
    const auto join = [](uint64_t low, uint64_t high) {
      return Uint128{high << 32, high >> 32} + low;
    };
    const Prefix low = group_.PrefixSum(lows);
    const Prefix high = group_.PrefixSum(highs);
    before_own_ = join(low.before, high.before);
    return join(low.total, high.total);
  }

  // The one part for which `wanted(start, sum through it)` holds.
  template <typename Wanted>
  __device__ __forceinline__ Start Find(const Wanted& wanted) const {
    __shared__ Array<uint64_t, 3> found;
    Uint128 before = before_own_;
    ForEachOwnPart([&](uint32_t part) {
      const Uint128 through = before + parts_[part].sum;
      if (wanted(Start{part, before}, through)) {
        found = {part, before.low, before.high};
      }
      before = through;
    });
    __syncthreads();
    return {Low(found[0]), {found[1], found[2]}};
  }

  // Calls `visit(category, count, sum before, running sums)` for each four
  // entries of a part, of which `count` exist. The sums are Table::Kept's.
  template <typename Visit>
  __device__ __forceinline__ void ForEachRunningSum(Start start,
                                                    const Table& table,
                                                    const Visit& visit) {
    const Entries entries = EntriesOf(start.part);
    auto next = entries.Load(4 * threadIdx.x, lowest_);
    for (uint32_t j = 4 * threadIdx.x; j - 4 * threadIdx.x < entries.end;
         j += 4 * kTableThreads) {
      uint64_t own = 0;
      auto running = RunningSums(scale_, next, own);
      next = entries.Load(j + 4 * kTableThreads, lowest_);
      const Prefix prefix = group_.PrefixSum(own);
      for (uint64_t& sum : running.elements) {
        sum = table.Kept(start.before + (prefix.before + sum));
      }
      if (j < entries.end) {
        visit(entries.first + j, min(entries.end - j, 4u),
              table.Kept(start.before + prefix.before), running);
      }
      start.before = start.before + prefix.total;
    }
  }

 private:
  struct Entries {
    CategoryRow<T> row;
    uint32_t first, end;  // The part's first category, and its length.

    __device__ __forceinline__ Array<X, 4> Load(uint32_t j, X padding) const {
      return LoadReals<4>(row.entries, row.stride, j, end, padding);
    }
  };

  __device__ __forceinline__ Entries EntriesOf(uint32_t part) const {
    const uint32_t first = part * build_.sizes.part_size;
    CategoryRow<T> row = build_.call.RowAt<T>(layout_, layout_.origin);
    row.entries += first * row.stride;
    return {row, first,
            min(build_.sizes.part_size, Low(build_.sizes.size - first))};
  }

  template <typename Visit>
  __device__ __forceinline__ void ForEachEntry(uint32_t part,
                                               const Visit& visit) const {
    const Entries entries = EntriesOf(part);
#pragma unroll 4
    for (uint32_t j = 4 * threadIdx.x; j < entries.end;
         j += 4 * kTableThreads) {
      for (const X x : entries.Load(j, lowest_)) visit(x);
    }
  }

  // Each thread looks after a few consecutive parts.
  template <typename Visit>
  __device__ __forceinline__ void ForEachOwnPart(const Visit& visit) const {
    constexpr uint32_t kEach = Table::kMostParts / kTableThreads;
#pragma unroll
    for (uint32_t i = 0; i < kEach; ++i) {
      if (threadIdx.x * kEach + i < count_) visit(threadIdx.x * kEach + i);
    }
  }

  __device__ __forceinline__ X Highest(X own) {
    return group_.Reduce(own, [](X a, X b) { return AtLeast(a, b); });
  }

  const TableBuild& build_;
  const RowLayout& layout_;
  BlockGroup& group_;
  Table::Part* parts_;
  uint32_t count_;
  X lowest_;
  RowScale<X> scale_ = {};
  Uint128 before_own_ = 0;  // The sum of the parts before this thread's.
};

enum class TableStage { kPeaks, kSums, kRunningSums };

template <typename T>
__global__ void __launch_bounds__(kTableThreads)
    TableKernel(const __grid_constant__ TableBuild build,
                const __grid_constant__ RowLayout layout, TableStage stage) {
  BlockGroup group(1);
  TableParts<T> parts(build, layout, group);
  WaitForPreviousKernel();
  if (stage == TableStage::kPeaks) return parts.FindPeak(blockIdx.x);
  Table table = build.sizes;
  if (!parts.Scale()) {
    if (ThreadInGrid() == 0) *build.memory = table;
    return layout.report.Send();
  }
  if (stage == TableStage::kSums) return parts.FindSum(blockIdx.x);

  table.SetTotal(parts.Accumulate());
  if (ThreadInGrid() == 0) *build.memory = table;
  const auto start = parts.Find(
      [](auto each, Uint128 /*through*/) { return each.part == blockIdx.x; });
  parts.ForEachRunningSum(
      start, table,
      [&](uint32_t category, uint32_t count, uint64_t /*before*/,
          const Array<uint64_t, 4>& sums) {
        StorePiece(sums, {0, 0, count, true},
                   AddressOf(Table::sums(build.memory) + category),
                   sizeof(uint64_t));
      });
}

// For a few draws, writing all running sums would be most of the work. Instead
// a thread block takes each draw, and makes those of the part that it falls in.
template <typename T>
struct DrawFromParts {
  TableBuild build;

  size_t Configure(GroupSize /*size*/) const { return 0; }

  __device__ void operator()(BlockGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    TableParts<T> parts(build, rows.layout, group);
    Table table = build.sizes;
    uint64_t total = 0;
    if (parts.Scale()) total = table.SetTotal(parts.Accumulate());
    DrawOrMark(build.call, rows, item, 0, total,
               [&](uint64_t out, uint64_t threshold) {
                 const auto start = parts.Find([&](auto each, Uint128 through) {
                   return table.Kept(each.before) <= threshold &&
                          threshold < table.Kept(through);
                 });
                 parts.ForEachRunningSum(
                     start, table,
                     [&](uint32_t category, uint32_t /*count*/, uint64_t before,
                         const Array<uint64_t, 4>& sums) {
                       if (threshold < before || threshold >= sums[3]) return;
                       build.call.Store(out,
                                        category + CountUpTo(sums, threshold));
                     });
               });
  }
};

// NOLINTNEXTLINE(misc-use-anonymous-namespace): this is a header.
static __global__ void GuideKernel(Table* table) {
  WaitForPreviousKernel();
  const uint32_t cell = Low(ThreadInGrid());
  if (table->status != Table::kValid || cell > table->cells()) return;
  const uint64_t* const sums = Table::sums(table);
  table->guide(table)[cell] =
      FirstAbove(table->LowestIn(cell), Low(table->size),
                 [&](uint32_t j) { return sums[j]; });
}

// Launches the stages up to `last`.
template <typename T>
void LaunchTableStages(const TablePlan& plan, TableStage last,
                       const CudaCall& on) {
  RowLayout layout = plan.row.layout;
  layout.report = on.report();
  Grid grid = plan.sizes.part_count();
  grid.dependent_launch = CurrentDevice().has_clusters;
  for (const TableStage stage :
       {TableStage::kPeaks, TableStage::kSums, TableStage::kRunningSums}) {
    if (stage > last) break;
    on.Launch(TableKernel<T>, grid, kTableThreads,
              TableBuild{plan.memory, plan.sizes, plan.row.call}, layout,
              stage);
  }
}

template <typename T>
void BuildTableOnCuda(const TablePlan& plan, const CudaCall& on) {
  LaunchTableStages<T>(plan, TableStage::kRunningSums, on);
  Grid grid = GridFor(plan.sizes.cells() + 1, kTableThreads);
  grid.dependent_launch = CurrentDevice().has_clusters;
  on.Launch(GuideKernel, grid, kTableThreads, plan.memory);
}

template <typename T>
void DrawFromPartsOnCuda(const TablePlan& plan, const CudaCall& on) {
  LaunchTableStages<T>(plan, TableStage::kSums, on);
  RowLayout layout = plan.row.layout;
  layout.report = on.report();
  layout.CutDraws(1);
  on.WithState([&](const StateInput& state) {
    LaunchOnBlocks(DrawFromParts<T>{{plan.memory, plan.sizes, plan.row.call}},
                   {kTableThreads, 1}, {state, layout}, on);
    return false;
  });
}

// Draws, in the form that the fill kernels take.
template <typename Int>
struct TableDraws {
  using Value = Int;
  const Table* table;
  MarkerReport report;

  PHILOX_FORCE_INLINE Array<Int, 4> Values(const Source& source) const {
    if (table->status != Table::kValid) {
      report.Send();
      return EachSlot<4>([](int /*slot*/) { return InvalidValue<Int>(); });
    }
    const auto thresholds =
        SampleBlock<Thresholds>(table->thresholds.sampler, source);
    const TableSearch search(table);
    const auto firsts =
        EachSlot<4>([&](int i) { return search.CellOf(thresholds[i])[0]; });
    const auto lasts =
        EachSlot<4>([&](int i) { return search.CellOf(thresholds[i])[1]; });
    return EachSlot<4>([&](int i) {
      return static_cast<Int>(search.Find(thresholds[i], firsts[i], lasts[i]));
    });
  }
};

// The general kernel, since these draws wait on loads and not on stores.
template <typename Int>
void DrawFromTableOnCuda(const TablePlan& plan, const CudaCall& call) {
  const TableDraws<Int> draws = {plan.memory, call.report()};
  LaunchFill(plan.draws,
             {&draws, DistributionKernels<TableDraws<Int>>::General}, call);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_TABLE_CUH_

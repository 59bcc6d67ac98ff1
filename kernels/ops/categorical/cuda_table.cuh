// Builds a categorical's table on a GPU, and draws from it. A thread block
// takes each part.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_TABLE_CUH_
#define PHILOX_KERNELS_OPS_CATEGORICAL_CUDA_TABLE_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/fill_kernels.cuh"
#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/ops/categorical/table.h"

namespace philox::internal {

enum class TableStage { kPeaks, kSums, kRunningSums };

struct TableBuild {
  Table* memory;
  Table sizes;
  CategoricalCall call;
  RowLayout layout;
};

// Each stage first combines what all parts found in the one before.
template <typename T>
__global__ void __launch_bounds__(kTableThreads)
    TableKernel(const __grid_constant__ TableBuild build, TableStage stage) {
  using X = math::Exact<RealOf<T>>;
  const auto& [memory, sizes, call, layout] = build;
  const int64_t stride = layout.row.stride;
  Table::Part* const parts = sizes.parts(memory);
  const uint32_t count = gridDim.x;
  const uint64_t offset = uint64_t{blockIdx.x} * sizes.part_size;
  const uint32_t end = Low(min(uint64_t{sizes.part_size}, sizes.size - offset));
  const T* const entries = call.RowAt<T>(layout, layout.origin).entries +
                           static_cast<int64_t>(offset) * stride;
  const X lowest = LowestEntry<X>(call.logits);
  const auto load = [&](uint32_t j) {
    return LoadReals<4>(entries, stride, j, end, lowest);
  };
  const auto higher = [](X a, X b) { return AtLeast(a, b); };
  BlockGroup group(1);
  WaitForPreviousKernel();

  X peak = lowest;
  if (stage == TableStage::kPeaks) {
#pragma unroll 4
    for (uint32_t j = 4 * threadIdx.x; j < end; j += 4 * kTableThreads) {
      for (const X x : load(j)) peak = RaisePeak(peak, x, lowest);
    }
    peak = group.Reduce(peak, higher);
    if (threadIdx.x == 0) parts[blockIdx.x].peak = math::ToDouble(peak).raw;
    return;
  }
  for (uint32_t p = threadIdx.x; p < count; p += kTableThreads) {
    peak = higher(peak, math::NarrowTo<X>(math::Exact<double>(parts[p].peak)));
  }
  const auto scale =
      RowScale<X>::For(group.Reduce(peak, higher), call.logits,
                       call.TemperatureAt<RealOf<T>>(layout, layout.origin));
  if (!scale.valid) {
    if (ThreadInGrid() == 0) *memory = sizes;
    return layout.report.Send();
  }

  if (stage == TableStage::kSums) {
    uint64_t sum = 0;
#pragma unroll 4
    for (uint32_t j = 4 * threadIdx.x; j < end; j += 4 * kTableThreads) {
      for (const X x : load(j)) sum += scale.Weight(x);
    }
    sum = group.Reduce(sum, [](uint64_t a, uint64_t b) { return a + b; });
    if (threadIdx.x == 0) parts[blockIdx.x].sum = sum;
    return;
  }

  Uint128 before = 0;
  Uint128 total = 0;
  for (uint32_t p = threadIdx.x; p < count; p += kTableThreads) {
    total = total + parts[p].sum;
    if (p < blockIdx.x) before = before + parts[p].sum;
  }
  const auto add = [](Uint128 a, Uint128 b) { return a + b; };
  before = group.Reduce(before, add);
  Table table = sizes;
  table.SetTotal(group.Reduce(total, add));
  if (ThreadInGrid() == 0) *memory = table;

  uint64_t* const sums = Table::sums(memory) + offset;
  auto next = load(4 * threadIdx.x);
  for (uint32_t j = 4 * threadIdx.x; j - 4 * threadIdx.x < end;
       j += 4 * kTableThreads) {
    uint64_t own = 0;
    auto running =
        EachSlot<4>([&](int i) { return own += scale.Weight(next[i]); });
    next = load(j + 4 * kTableThreads);
    const Prefix prefix = group.PrefixSum(own);
    for (uint64_t& sum : running.elements) {
      sum = table.Kept(before + (prefix.before + sum));
    }
    if (j < end) {
      StorePiece(running, {0, 0, min(end - j, 4u), true}, AddressOf(sums + j),
                 sizeof(uint64_t));
    }
    before = before + prefix.total;
  }
}

static __global__ void GuideKernel(Table* table) {
  WaitForPreviousKernel();
  const uint32_t cell = Low(ThreadInGrid());
  if (table->status != Table::kValid || cell > table->cells()) return;
  const uint64_t* const sums = Table::sums(table);
  table->guide(table)[cell] =
      FirstAbove(table->LowestIn(cell), Low(table->size),
                 [&](uint32_t j) { return sums[j]; });
}

template <typename T>
void BuildTableOnCuda(const TablePlan& plan, const CudaCall& on) {
  TableBuild build = {plan.memory, plan.sizes, plan.row.call, plan.row.layout};
  build.layout.report = on.report();
  Grid grid = plan.sizes.part_count();
  grid.dependent_launch = CurrentDevice().has_clusters;
  for (const TableStage stage :
       {TableStage::kPeaks, TableStage::kSums, TableStage::kRunningSums}) {
    on.Launch(TableKernel<T>, grid, kTableThreads, build, stage);
  }
  grid.size = GridFor(plan.sizes.cells() + 1, kTableThreads);
  on.Launch(GuideKernel, grid, kTableThreads, plan.memory);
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

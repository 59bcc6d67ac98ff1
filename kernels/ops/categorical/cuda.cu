#include <algorithm>
#include <cstdint>

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/ops/categorical/cuda_long_rows.cuh"
#include "philox/kernels/ops/categorical/cuda_short_rows.cuh"
#include "philox/kernels/ops/categorical/cuda_table.cuh"
#include "philox/kernels/ops/categorical/schema.h"

namespace philox::internal {

namespace {

template <typename T>
void LaunchDraws(const CategoricalCall& call, DeviceRows rows,
                 const Launcher& on) {
  RowLayout& layout = rows.layout;
  const uint32_t size = Low(layout.row.size);
  const uint64_t busy = kBusyWarps * kWarpSize;
  if (AreTinyRows(rows)) return LaunchOnTinyRows<T>(call, rows, on);
  if (size <= kEntriesPerLane * kWarpSize && layout.draws <= kLoaded) {
    // As few lanes as hold the row, unless that would leave the GPU idle.
    uint32_t lanes = 1;
    while (lanes < kWarpSize &&
           lanes * (layout.rows * lanes < busy ? kLoaded : kEntriesPerLane) <
               size) {
      lanes *= 2;
    }
    const int loads = static_cast<int>((size - 1) / (lanes * kLoaded) + 1);
    return LaunchOnLanes(DrawOnLanes<T>{call, loads}, lanes, rows, on);
  }

  // Each item sums its row anew, so a row has no more than fill the GPU.
  const uint64_t most_items =
      std::max<uint64_t>(2 * busy / kUsualCategoricalThreads / layout.rows, 1);
  layout.CutDraws(Low(std::clamp<uint64_t>(layout.draws / most_items + 1,
                                           kDrawsPerThreadBlock, INT32_MAX)));
  uint64_t threads = std::clamp<uint64_t>(
      busy / layout.items(), size / kEntriesPerThread, size / kLoaded);
  const bool many_draws =
      layout.draws_per_item >
      std::clamp<uint64_t>(threads, kWarpSize, kUsualCategoricalThreads) /
          kWarpSize * 4;
  if (many_draws) {
    threads = std::max<uint64_t>(
        threads,
        std::min<uint64_t>(layout.draws_per_item, kUsualCategoricalThreads));
  }
  const GroupSize group =
      many_draws ? GroupSize::For(threads, kMaxRowThreads)
                 : GroupSize::ForRows(layout.items(), size, kWarpSize,
                                      kMostEntriesPerThread);
  LaunchOnBlocks(DrawOnBlocks<T>{call, size, many_draws}, group, rows, on);
}

void RunWithTable(const Request& request, const cuda::Options& options) {
  const TablePlan plan = PlanTable(request);
  const CudaCall call(plan.row, request.state, options);
  const bool few_draws =
      plan.builds && plan.draws.out.size != 0 &&
      plan.draws.out.size <= kMostDrawsPerPart * plan.sizes.part_count();
  if (plan.builds) {
    plan.row.call.VisitRowType([&](auto zero) {
      using T = decltype(zero);
      few_draws ? DrawFromPartsOnCuda<T>(plan, call)
                : BuildTableOnCuda<T>(plan, call);
    });
  }
  if (few_draws) return;
  VisitPlace(CountTypes{}, request, [&](auto type) {
    DrawFromTableOnCuda<typename decltype(type)::Type>(plan, call);
  });
}

}  // namespace

template <>
void RunModuleOnCuda<CategoricalOp>(const Request& request,
                                    const cuda::Options& options) {
  if (UsesTable(request, kLeastDrawsForGpuTable, kLeastSizeForGpuTable)) {
    return RunWithTable(request, options);
  }
  CategoricalPlan plan = PlanCategorical(request);
  const CudaCall call(plan, request.state, options);
  plan.layout.report = call.report();
  call.WithState([&](const StateInput& state) {
    plan.call.VisitRowType([&](auto zero) {
      LaunchDraws<decltype(zero)>(plan.call, {state, plan.layout}, call);
    });
    return false;
  });
}

}  // namespace philox::internal

#include <algorithm>
#include <cstdint>

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/ops/sample/cuda_passes.cuh"

namespace philox::internal {

// A call with no filters has a kernel of its own, which needs fewer registers.
template <typename T, bool kOnlyRaces>
struct RaceOnBlocks {
  SampleCall call;

  size_t Configure(GroupSize /*size*/) const {
    return kOnlyRaces ? 0 : sizeof(FilterMemory);
  }

  __device__ void operator()(BlockGroup& group, const DeviceRows& rows,
                             const Row& item) const {
    const SharedRow<T> row(group, call.RowAt<T>(rows.layout, item.at),
                           Low(rows.layout.row.size), call.first_token);
    row.Prefetch();
    CudaPasses<T, kOnlyRaces> passes(group, row);
    if (!kOnlyRaces) passes.ClearPeaks();
    const RaceInputs inputs = group.FromFirstWarp(
        [&] { return RaceInputs::At(call, rows.layout, rows.state, item.at); });
    DrawWinners<kOnlyRaces>(passes, call, rows.layout, inputs, item.at);
  }
};

namespace {

GroupSize GroupFor(const SampleCall& call, uint64_t rows, uint64_t size) {
  GroupSize group =
      call.only_races
          ? GroupSize::ForRows(rows, size, kWarpSize, kMostRacedTokens)
          : GroupSize::ForRows(rows, size, KeyList::kCapacity,
                               kMostFilteredTokens);
  if (!CurrentDevice().has_clusters) return group;
  // Clusters of four fit the GPU worst of all.
  if (call.only_races && group.blocks == 4 && size > 32 * group.size()) {
    return {group.threads / 2, kMaxCluster};
  }
  // Top-p races again in some rows, and the call then waits for those. More and
  // shorter items leave less of the GPU idle meanwhile.
  while (call.may_race_again && group.blocks < kMaxCluster &&
         size > kMostTopPTokens * group.size()) {
    group = {std::max(group.threads / 2, KeyList::kCapacity), 2 * group.blocks};
  }
  return group;
}

template <typename T>
void LaunchRaces(const SampleCall& call, const DeviceRows& rows,
                 const Launcher& on) {
  const GroupSize group =
      GroupFor(call, rows.layout.rows, rows.layout.row.size);
  if (call.only_races) {
    return LaunchOnBlocks(RaceOnBlocks<T, true>{call}, group, rows, on);
  }
  LaunchOnBlocks(RaceOnBlocks<T, false>{call}, group, rows, on);
}

}  // namespace

template <>
void RunModuleOnCuda<SampleOp>(const Request& request,
                               const cuda::Options& options) {
  SamplePlan plan = PlanSample(request);
  const CudaCall call(plan, request.state, options);
  plan.layout.report = call.report();
  call.WithState([&](const StateInput& state) {
    plan.call.VisitRowType([&](auto zero) {
      LaunchRaces<decltype(zero)>(plan.call, {state, plan.layout}, call);
    });
    return false;
  });
}

}  // namespace philox::internal

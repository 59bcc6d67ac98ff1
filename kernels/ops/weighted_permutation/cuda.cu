#include <cstdint>
#include <cub/device/device_radix_sort.cuh>

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/rows.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/ops/weighted_permutation/schema.h"

namespace philox::internal {
namespace {

// A thread takes the two items of a block.
template <typename T>
__global__ void KeysKernel(CategoryRow<T> weights, uint32_t size,
                           const __grid_constant__ StateInput state,
                           uint64_t* keys, uint32_t* numbers) {
  const uint32_t block = Low(ThreadInGrid());
  const auto words =
      ValuesAt(Bits<uint64_t>{}, NoiseState(state.ForRow(0), 0), block);
  for (uint32_t j = 2 * block; j < min(2 * block + 2, size); ++j) {
    keys[j] =
        WeightKey(math::ToDouble(weights[j]), j % 2 == 0 ? words[0] : words[1])
            .raw;
    numbers[j] = j;
  }
}

struct WriteItem {
  CategoricalCall call;
  const uint64_t* keys;
  const uint32_t* numbers;

  __device__ void operator()(const LaneGroup& /*thread*/,
                             const DeviceRows& rows, const Row& element) const {
    if (element.draws == 0) return;
    const auto [index, in_range] =
        GlobalIndex::Of(element.at, rows.layout.list);
    if (!in_range || keys[0] == kBadWeightKey ||
        keys[index] == kWeightlessKey) {
      return call.StoreMarker(rows.layout.report, element.at.out);
    }
    call.Store(element.at.out, numbers[index]);
  }
};

}  // namespace

template <>
void RunModuleOnCuda<WeightedPermutationOp>(const Request& request,
                                            const cuda::Options& options) {
  CategoricalPlan plan = PlanWeightedPermutation(request);
  const CudaCall call(plan, request.state, options);
  plan.layout.report = call.report();
  call.WithState([&](const StateInput& state) {
    const uint64_t size = plan.layout.row.size;
    auto* const wide = static_cast<uint64_t*>(plan.layout.workspace);
    auto* const narrow = reinterpret_cast<uint32_t*>(wide + 2 * size);
    cub::DoubleBuffer<uint64_t> keys(wide, wide + size);
    cub::DoubleBuffer<uint32_t> numbers(narrow, narrow + size);
    plan.call.VisitRowType([&](auto zero) {
      using T = decltype(zero);
      call.Launch(KeysKernel<T>, GridFor(size, 2 * kGeneralThreads),
                  kGeneralThreads, WeightsOf<T>(plan.layout), Low(size), state,
                  keys.Current(), numbers.Current());
    });
    // The sort is stable, so a tie goes to the lower number.
    size_t spare = request.workspace.bytes - 24 * size;
    cuda::Check(cub::DeviceRadixSort::SortPairsDescending(
                    narrow + 2 * size, spare, keys, numbers, Low(size), 0, 64,
                    call.stream()),
                "sort the items");
    LaunchOnLanes(WriteItem{plan.call, keys.Current(), numbers.Current()}, 1,
                  {state, plan.layout}, call);
    return false;
  });
}

}  // namespace philox::internal

// The row skeleton for an op whose every draw is a vector; see
// philox/ops/vector_draw.h. The op is a functor with a `Value` type:
//
//   __device__ bool operator()(Group& group, const RowLayout& layout, const
//   RowPosition& at,
//                              const State& state, uint64_t first) const;
//
// `first` is the global index of the draw's first element. It returns false if
// it has marked the draw.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_VECTOR_DRAWS_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_VECTOR_DRAWS_CUH_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/internal/rows.cuh"

namespace philox::internal {

template <typename Op>
struct VectorDraws {
  Op op;

  size_t Configure(GroupSize /*size*/) const { return 0; }

  // Lanes that return end their kernel, so the rest of the warp does not wait
  // for them.
  template <typename Group>
  __device__ void operator()(Group& group, const DeviceRows& rows,
                             const Row& item) const {
    if (item.draws == 0) return;
    const RowLayout& layout = rows.layout;
    const auto [first, in_range] = GlobalIndex::Of(item.at, layout.list);
    if (!in_range) layout.VectorAt<typename Op::Value>(item.at).Mark(group);
    if (!in_range ||
        !op(group, layout, item.at, rows.state.ForRow(item.at.entry), first)) {
      layout.report.Send();
    }
  }
};

// The layout's draws are apart.
template <typename Op>
void LaunchVectorDraws(const Op& op, DeviceRows rows, const Launcher& on) {
  const uint64_t size = rows.layout.event.extent;
  const uint64_t wanted = (size - 1) / kElementsPerVectorThread + 1;
  if (size > kLongestVectorOnLanes) {
    rows.layout.CutDraws(1);
    const uint64_t fair = std::max<uint64_t>(
        kBusyWarps * kWarpSize / rows.layout.rows, kGeneralThreads);
    return LaunchOnBlocks(
        VectorDraws<Op>{op},
        GroupSize::For(std::min(wanted, fair), kGeneralThreads), rows, on);
  }
  const bool alone = size <= kLongestVectorOnThread &&
                     rows.layout.rows >= kBusyWarps * kWarpSize;
  uint32_t lanes = 1;
  while (!alone && lanes < std::min<uint64_t>(wanted, kWarpSize)) lanes *= 2;
  LaunchOnLanes(VectorDraws<Op>{op}, lanes, rows, on);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_VECTOR_DRAWS_CUH_

// States in device memory, and the ops on them.
//
//   philox::cuda::DeviceState state{d_words};  // or {d_counter, d_key}
//   philox::cuda::Store(philox::State::FromSeed(42), state, stream);
//
// A device state is ordered by its stream, like any buffer. No op synchronizes
// or allocates, and all of them can be captured in a graph.

#ifndef PHILOX_KERNELS_CUDA_DEVICE_STATE_H_
#define PHILOX_KERNELS_CUDA_DEVICE_STATE_H_

#include <cuda_runtime_api.h>

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "philox/draw.h"
#include "philox/kernels/cuda/error.h"  // IWYU pragma: export
#include "philox/kernels/placement.h"
#include "philox/kernels/state_ref.h"
#include "philox/kernels/view.h"
#include "philox/state.h"

namespace philox {
namespace internal {

struct DeviceMemory;
class Launcher;
struct ChildrenPlan;

void WriteOnDevice(const ChildrenPlan& plan, const Launcher& on);

// Launches the advance of states that are already checked.
void AdvanceOnDevice(const StateWords& states, Uint128 blocks,
                     const Launcher& on);

}  // namespace internal

namespace cuda {

// One state: `{words}` or `{counter, key}`.
using DeviceState = internal::StateRef<internal::DeviceMemory, true>;
using ConstDeviceState = internal::StateRef<internal::DeviceMemory, false>;
// Several: `{words, count}`.
using DeviceStates = internal::StatesRef<internal::DeviceMemory, true>;
using ConstDeviceStates = internal::StatesRef<internal::DeviceMemory, false>;

void Store(const State& value, DeviceState state, cudaStream_t stream);

// Advances `state` by `blocks`.
void Skip(DeviceState state, Uint128 blocks, cudaStream_t stream);

// Copies `state` to `snapshot`, then advances it by `blocks`.
void ReserveBlocks(Uint128 blocks, DeviceState state, DeviceState snapshot,
                   cudaStream_t stream);

// Copies `state` to `snapshot`, then advances it as a fill of `elements` would.
// Your own kernel can then draw from the snapshot, as often as it likes.
template <typename D>
void Reserve(const D& distribution, uint64_t elements, DeviceState state,
             DeviceState snapshot, cudaStream_t stream) {
  ReserveBlocks(BlocksFor(distribution, CheckedSize("elements", elements)),
                state, snapshot, stream);
}

// Writes philox::FoldIn of `parent` to `child`, which may be the same state.
void FoldIn(ConstDeviceState parent, uint64_t i, DeviceState child,
            cudaStream_t stream);
template <typename Float,
          typename = std::enable_if_t<std::is_floating_point_v<Float>>>
void FoldIn(ConstDeviceState, Float, DeviceState, cudaStream_t) = delete;
void FoldIn(ConstDeviceState parent, std::string_view name, DeviceState child,
            cudaStream_t stream);

// Child i is FoldIn(parents[i], numbers[i]). One parent, or one number, serves
// all. The children may be the parents.
void FoldIn(ConstDeviceStates parents, const IndexSpan& numbers,
            DeviceStates children, cudaStream_t stream);

// State i is State::FromSeed(seeds[i]).
void Seed(const IndexSpan& seeds, DeviceStates states, cudaStream_t stream);

// Writes new states to `children`, and advances `parent` by one block.
void Split(DeviceState parent, DeviceStates children, cudaStream_t stream);

}  // namespace cuda
}  // namespace philox

#endif  // PHILOX_KERNELS_CUDA_DEVICE_STATE_H_

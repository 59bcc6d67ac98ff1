#include <cstdint>
#include <string_view>

#include "philox/children.h"
#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/cuda/internal/device_facts.h"
#include "philox/kernels/cuda/internal/launcher.h"
#include "philox/kernels/plan/overlap.h"
#include "philox/kernels/refuse.h"

namespace philox {
namespace {

using internal::ChildDomain;
using internal::Launcher;

constexpr unsigned kThreads = 128;

__global__ void StoreKernel(State value, StateWords state) {
  state.Store(value);
}

__global__ void AdvanceKernel(StateWords states, Uint128 blocks) {
  internal::WaitForPreviousKernel();
  const uint64_t i = internal::ThreadInGrid();
  if (i < states.count) states.Advance(blocks, i);
}

__global__ void ReserveKernel(StateWords state, Uint128 blocks,
                              StateWords snapshot) {
  snapshot.Store(state.Advance(blocks));
}

__global__ void ChildrenKernel(StateWords parent, ChildDomain domain,
                               Uint128 first, StateWords children) {
  const uint64_t i = internal::ThreadInGrid();
  if (i >= children.count) return;
  children.Store(internal::Child(parent.Load(), domain, first + i), i);
}

void LaunchChildren(const StateWords& parent, ChildDomain domain, Uint128 first,
                    const StateWords& children, const Launcher& on) {
  on.CheckDeviceStates("parent", parent);
  on.CheckDeviceStates(children.count == 1 ? "child" : "children", children);
  if (children.count == 0) return;
  on.Launch(ChildrenKernel, internal::GridFor(children.count, kThreads),
            kThreads, parent, domain, first, children);
}

}  // namespace

void internal::AdvanceOnDevice(const StateWords& states, Uint128 blocks,
                               const Launcher& on) {
  if (states.count == 0) return;
  Grid grid = GridFor(states.count, kThreads);
  grid.dependent_launch = CurrentDevice().has_clusters;
  on.Launch(AdvanceKernel, grid, states.count == 1 ? 1 : kThreads, states,
            blocks);
}

void cuda::Store(const State& value, DeviceState state, cudaStream_t stream) {
  const Launcher on(stream);
  on.CheckDeviceStates("state", state.words);
  on.Launch(StoreKernel, 1, 1, value, state.words);
}

void cuda::Skip(DeviceState state, Uint128 blocks, cudaStream_t stream) {
  const Launcher on(stream);
  on.CheckDeviceStates("state", state.words);
  internal::AdvanceOnDevice(state.words, blocks, on);
}

void cuda::ReserveBlocks(Uint128 blocks, DeviceState state,
                         DeviceState snapshot, cudaStream_t stream) {
  const Launcher on(stream);
  on.CheckDeviceStates("state", state.words);
  on.CheckDeviceStates("snapshot", snapshot.words);
  for (uint64_t* word : {snapshot.words.counter, snapshot.words.counter_high(),
                         snapshot.words.key}) {
    const auto region =
        internal::RegionOf("snapshot", {word, 1, {}}, kElementType<uint64_t>);
    internal::CheckDisjoint("snapshot", region, "state", state.words);
  }
  on.Launch(ReserveKernel, 1, 1, state.words, blocks, snapshot.words);
}

void cuda::FoldIn(ConstDeviceState parent, uint64_t i, DeviceState child,
                  cudaStream_t stream) {
  LaunchChildren(parent.words, ChildDomain::kFoldIn, i, child.words,
                 Launcher(stream));
}

void cuda::FoldIn(ConstDeviceState parent, std::string_view name,
                  DeviceState child, cudaStream_t stream) {
  LaunchChildren(parent.words, ChildDomain::kName,
                 internal::Hash(name.data(), name.size()), child.words,
                 Launcher(stream));
}

void cuda::Split(DeviceState parent, DeviceStates children,
                 cudaStream_t stream) {
  const Launcher on(stream);
  internal::CheckDisjoint("children", internal::RegionOf(children.words),
                          "parent", parent.words);
  LaunchChildren(parent.words, ChildDomain::kSplit, 0, children.words, on);
  internal::AdvanceOnDevice(parent.words, 1, on);
}

}  // namespace philox

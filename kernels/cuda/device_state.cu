#include <cstdint>
#include <string_view>

#include "philox/children.h"
#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/cuda/internal/device_facts.h"
#include "philox/kernels/cuda/internal/launcher.h"
#include "philox/kernels/plan/children.h"
#include "philox/kernels/plan/overlap.h"
#include "philox/kernels/refuse.h"

namespace philox {
namespace {

using internal::ChildrenPlan;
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

__global__ void ChildrenKernel(const __grid_constant__ ChildrenPlan plan) {
  const uint64_t i = internal::ThreadInGrid();
  if (i < plan.children.count) plan.Write(i);
}

}  // namespace

void internal::WriteOnDevice(const ChildrenPlan& plan, const Launcher& on) {
  if (plan.parents.counter != nullptr) {
    on.CheckDeviceStates("parent", plan.parents, /*written=*/false);
  }
  on.CheckDeviceStates(plan.children.count == 1 ? "child" : "children",
                       plan.children);
  on.CheckReachable("numbers", RegionOf("numbers", plan.ids));
  if (plan.children.count == 0) return;
  on.Launch(ChildrenKernel, GridFor(plan.children.count, kThreads), kThreads,
            plan);
}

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
  WriteOnDevice(ChildrenPlan::OfFoldIn(parent.words, i, child.words),
                Launcher(stream));
}

void cuda::FoldIn(ConstDeviceState parent, std::string_view name,
                  DeviceState child, cudaStream_t stream) {
  WriteOnDevice(ChildrenPlan::OfFoldIn(parent.words, name, child.words),
                Launcher(stream));
}

void cuda::FoldIn(ConstDeviceStates parents, const IndexSpan& numbers,
                  DeviceStates children, cudaStream_t stream) {
  WriteOnDevice(ChildrenPlan::OfFoldIn(parents.words, numbers, children.words),
                Launcher(stream));
}

void cuda::Seed(const IndexSpan& seeds, DeviceStates states,
                cudaStream_t stream) {
  WriteOnDevice(ChildrenPlan::OfSeeds(seeds, states.words), Launcher(stream));
}

void cuda::Split(DeviceState parent, DeviceStates children,
                 cudaStream_t stream) {
  const Launcher on(stream);
  internal::CheckDisjoint("children", internal::RegionOf(children.words),
                          "parent", parent.words);
  internal::CheckStates("parent", parent.words);
  internal::WriteOnDevice(
      {parent.words, internal::ChildDomain::kSplit, 0, {}, children.words}, on);
  internal::AdvanceOnDevice(parent.words, 1, on);
}

}  // namespace philox

#include "philox/kernels/host_state.h"

#include <pthread.h>

#include <cstdint>
#include <mutex>
#include <vector>

#include "philox/children.h"
#include "philox/kernels/plan/children.h"
#include "philox/kernels/plan/overlap.h"
#include "philox/kernels/state_ref.h"
#include "philox/state.h"

namespace philox {
namespace {

std::mutex state_lock;

// fork() waits for the lock, so a child never inherits it held, nor a counter
// that is half written.
[[maybe_unused]] const int kForkHandlers =
    pthread_atfork([] { state_lock.lock(); }, [] { state_lock.unlock(); },
                   [] { state_lock.unlock(); });

}  // namespace

State cpu::Skip(HostState state, Uint128 blocks) {
  internal::CheckStates("state", state.words);
  const std::lock_guard lock(state_lock);
  return state.words.Advance(blocks);
}

void cpu::Split(HostState parent, HostStates children) {
  internal::CheckStates("parent", parent.words);
  internal::CheckStates("children", children.words);
  internal::CheckDisjoint("children", internal::RegionOf(children.words),
                          "parent", parent.words);
  const State source = Skip(parent, 1);
  for (uint64_t i = 0; i < children.words.count; ++i) {
    children.words.Store(SplitChild(source, i), i);
  }
}

void cpu::Seed(const IndexSpan& seeds, HostStates states) {
  WriteOnHost(internal::ChildrenPlan::OfSeeds(seeds, states.words));
}

void cpu::FoldIn(ConstHostStates parents, const IndexSpan& numbers,
                 HostStates children) {
  WriteOnHost(
      internal::ChildrenPlan::OfFoldIn(parents.words, numbers, children.words));
}

// Under the lock, since another thread may be advancing a parent.
void internal::WriteOnHost(const ChildrenPlan& plan) {
  const std::lock_guard lock(state_lock);
  for (uint64_t i = 0; i < plan.children.count; ++i) plan.Write(i);
}

StateInput internal::ClaimOnHost(const StateInput& state, Uint128 blocks,
                                 std::vector<State>& storage) {
  if (!state.in_memory) return state;
  if (!state.batch) {
    const std::lock_guard lock(state_lock);
    return StateInput::Of(state.advance ? state.words.Advance(blocks)
                                        : state.words.Load());
  }
  // States that are only read are copied too: another thread may advance them.
  storage.resize(state.words.count);
  const std::lock_guard lock(state_lock);
  for (uint64_t i = 0; i < storage.size(); ++i) {
    storage[i] =
        state.advance ? state.words.Advance(blocks, i) : state.words.Load(i);
  }
  return StateInput::OfBatch(HostStates(storage.data(), storage.size()).words,
                             false, state.positions);
}

void internal::Unclaim(const StateWords& state, const State& before,
                       Uint128 blocks) {
  const std::lock_guard lock(state_lock);
  if (state.Load() == Skip(before, blocks)) state.StoreCounter(before);
}

}  // namespace philox

// Ops on states in host memory. Threads may share such a state: every op, and
// every fill, claims its blocks under one lock, which survives fork().

#ifndef PHILOX_KERNELS_HOST_STATE_H_
#define PHILOX_KERNELS_HOST_STATE_H_

#include <cstdint>
#include <vector>

#include "philox/draw.h"
#include "philox/kernels/state_input.h"
#include "philox/kernels/state_ref.h"
#include "philox/kernels/view.h"
#include "philox/state.h"

namespace philox {
namespace cpu {

// Advances `state` by `blocks`, and returns it as it was.
State Skip(HostState state, Uint128 blocks);

// Advances `state` as a fill of `elements` would, and returns the snapshot
// from which ValueAt or FillAt give that fill's values.
template <typename D>
[[nodiscard]] State Reserve(const D& distribution, uint64_t elements,
                            HostState state) {
  return Skip(state,
              BlocksFor(distribution, CheckedSize("elements", elements)));
}

// Writes new states to `children`, and advances `parent` by one block.
void Split(HostState parent, HostStates children);

// State i is State::FromSeed(seeds[i]).
void Seed(const IndexSpan& seeds, HostStates states);

// Child i is FoldIn(parents[i], numbers[i]). One parent, or one number, serves
// all. The children may be the parents.
void FoldIn(ConstHostStates parents, const IndexSpan& numbers,
            HostStates children);

}  // namespace cpu

namespace internal {

struct ChildrenPlan;
void WriteOnHost(const ChildrenPlan& plan);

// Advances checked host states if the op is stateful, and returns an input that
// only reads them as they were. A batch's old states are kept in `storage`.
StateInput ClaimOnHost(const StateInput& state, Uint128 blocks,
                       std::vector<State>& storage);

// Takes back a claim whose op failed, unless another op has claimed since.
void Unclaim(const StateWords& state, const State& before, Uint128 blocks);

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_KERNELS_HOST_STATE_H_

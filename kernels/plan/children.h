// Many states at once: children, or seeded ones. For the CPU and for CUDA.

#ifndef PHILOX_KERNELS_PLAN_CHILDREN_H_
#define PHILOX_KERNELS_PLAN_CHILDREN_H_

#include <cstdint>

#include "philox/children.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_ref.h"
#include "philox/kernels/target.h"

namespace philox::internal {

struct ChildrenPlan {
  StateWords parents;  // If there are none, each id is a seed.
  ChildDomain domain;
  Uint128 id;  // Used if there are no `ids`. A Split counts up from it.
  IndexSpan ids;
  StateWords children;

  // These make every check. One parent, or one id, serves all children.
  static ChildrenPlan OfFoldIn(const StateWords& parents, const ChildId& id,
                               const StateWords& children);
  static ChildrenPlan OfSeeds(const IndexSpan& seeds, const StateWords& states);

  PHILOX_FORCE_INLINE void Write(uint64_t i) const {
    const Uint128 own = ids.width != 0 ? ids[ids.size == 1 ? 0 : i]
                        : domain == ChildDomain::kSplit ? id + i
                                                        : id;
    children.Store(
        parents.counter == nullptr
            ? State::FromSeed(own.low)
            : Child(parents.Load(parents.count == 1 ? 0 : i), domain, own),
        i);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_CHILDREN_H_

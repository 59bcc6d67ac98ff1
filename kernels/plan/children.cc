#include "philox/kernels/plan/children.h"

#include <string_view>
#include <variant>

#include "philox/kernels/plan/overlap.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

void CheckCount(const char* name, uint64_t count, const StateWords& made) {
  if (count != 1 && count != made.count) {
    Refuse("there are ", count, " ", name, " for ", made.count, " new states");
  }
}

}  // namespace

ChildrenPlan ChildrenPlan::OfFoldIn(const StateWords& parents,
                                    const ChildId& id,
                                    const StateWords& children) {
  CheckStates("parent", parents, /*written=*/false);
  CheckStates("child", children);
  CheckCount("parents", parents.count, children);
  // Each child is written after its own parent is read.
  const bool in_place =
      parents.counter == children.counter && parents.key == children.key &&
      parents.count == children.count && parents.stride == children.stride &&
      parents.word_stride == children.word_stride;
  if (!in_place && children.count > 1) {
    CheckDisjoint("children", RegionOf(children), "parents", parents);
  }

  ChildrenPlan plan = {parents, ChildDomain::kFoldIn, 0, {}, children};
  if (const auto* name = std::get_if<std::string_view>(&id)) {
    plan.domain = ChildDomain::kName;
    plan.id = Hash(name->data(), name->size());
  } else if (const auto* ids = std::get_if<IndexSpan>(&id)) {
    CheckCount("numbers", ids->size, children);
    CheckDisjoint("numbers", RegionOf("numbers", *ids), "children", children);
    plan.ids = *ids;
  } else {
    plan.id = std::get<uint64_t>(id);
  }
  return plan;
}

ChildrenPlan ChildrenPlan::OfSeeds(const IndexSpan& seeds,
                                   const StateWords& states) {
  CheckStates("states", states);
  if (seeds.size != states.count) {
    Refuse("there are ", seeds.size, " seeds for ", states.count, " states");
  }
  CheckDisjoint("seeds", RegionOf("seeds", seeds), "states", states);
  return {{}, ChildDomain::kFoldIn, 0, seeds, states};
}

}  // namespace philox::internal

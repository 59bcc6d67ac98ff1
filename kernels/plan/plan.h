// Checks a call's arrays, states and placement, and turns them into loops.
// Nothing here writes to the output or the state, so an error loses nothing.

#ifndef PHILOX_KERNELS_PLAN_PLAN_H_
#define PHILOX_KERNELS_PLAN_PLAN_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "philox/kernels/plan/layout.h"
#include "philox/kernels/plan/region.h"
#include "philox/kernels/plan/row_layout.h"
#include "philox/kernels/registry/schema.h"
#include "philox/kernels/target.h"
#include "philox/state.h"

namespace philox::internal {

struct Plan {
  // The memory of an argument that is an array, or of the workspace.
  struct Extent {
    const char* name;
    uintptr_t begin, end;
    bool is_input;
  };

  const Schema* schema;
  Region out;
  std::array<Extent, kMaxArrays + 1> arrays;
  int array_count;
  bool in_place;    // Whether one of them is the output.
  bool has_events;  // Whether each draw is a vector, along the last dimension.
  IndexList list;
  uint64_t global_size;
  Uint128 blocks;  // What the call costs each state.
};

// Each element of the output has its own entry of each array.
struct FillPlan : Plan {
  Layout layout;  // Its loops are not set if the output is empty.
  int per_block;
  std::array<size_t, kMaxParameters> entry_sizes;
};

FillPlan PlanFill(const Request& request);

struct RowPlan : Plan {
  RowLayout layout;  // Its loops are not set if the output is empty.
};

// Whether draws that have the same entries are to be made together.
enum class SharedRows { kTogether, kApart };

// For a schema with an argument of rows. The op will use `workspace_bytes`.
RowPlan PlanRows(const Request& request, SharedRows shared,
                 size_t workspace_bytes = 0);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_PLAN_H_

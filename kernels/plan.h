// Checks a fill's arguments and turns them into a Layout. Nothing here writes
// to the output or the state, so an error loses nothing.

#ifndef PHILOX_KERNELS_PLAN_H_
#define PHILOX_KERNELS_PLAN_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "philox/kernels/layout.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/region.h"
#include "philox/kernels/state_input.h"
#include "philox/kernels/view.h"
#include "philox/state.h"

namespace philox::internal {

// What an op writes, and the arrays that it reads beside each element.
struct Elements {
  struct Input {
    const char* name;
    ElementType type;
    const AnyView* view;  // Null if there is none.
    int row_rank = 0;     // How many of its last dimensions make up one entry.
  };

  ElementType type;
  int per_block;
  uint32_t blocks_per_element = 0;
  std::array<Input, kMaxParameters> inputs = {};
};

struct Plan {
  // The memory of an input; empty if there is none.
  struct Extent {
    const char* name;
    uintptr_t begin, end;
    size_t element_size;
  };

  Region out;
  DType dtype;
  std::array<Extent, kMaxParameters> inputs;
  Layout layout;  // Its loops are not set if the output is empty.
  int per_block;
  uint64_t global_size;
  Uint128 blocks;  // What the op costs each state.
};

Plan PlanElements(const Elements& elements, const StateInput& state,
                  const AnyView& out, const Placement& where);

// Throws the error for the first of `faults` in the struct `values`. `label`
// gives what the message calls each parameter.
[[noreturn]] void RefuseParameters(
    const ParameterRules& type, const void* values,
    const ParameterRules::Faults& faults,
    const std::function<std::string(size_t)>& label);

// Refuses scalar parameters that are not valid. Needs DefaultFloatMode.
void CheckParameters(const AnyDistribution& distribution);

// Both of those for a distribution.
Plan PlanFill(const AnyDistribution& distribution, const StateInput& state,
              const AnyView& out, const Placement& where);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_H_

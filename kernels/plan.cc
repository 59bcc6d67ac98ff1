#include "philox/kernels/plan.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>

#include "philox/kernels/descriptor.h"
#include "philox/kernels/overlap.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

// The output's dimensions, outermost first, as they gain their steps.
struct Dimensions {
  Axis axes[kMaxRank];
  int rank;
};

Dimensions DimensionsOf(const Region& out) {
  Dimensions dims;
  dims.rank = out.shape.rank();
  for (int d = 0; d < dims.rank; ++d) {
    dims.axes[d] = {out.shape[d], {}};
    dims.axes[d].step.out = out.byte_strides[d];
  }
  return dims;
}

// Gives dimensions `first` and later the row-major indices of their own shape.
// Returns that shape's size.
uint64_t NumberFrom(int first, Dimensions& dims) {
  uint64_t size = 1;
  for (int d = dims.rank - 1; d >= first; --d) {
    dims.axes[d].step.index = size;
    size *= dims.axes[d].extent;
  }
  return size;
}

uint64_t PlaceWindow(const Window& window, const Shape& shape, Dimensions& dims,
                     Position& origin) {
  const Shape& global = window.global_shape;
  const uint64_t global_size = CheckedSize("global_shape", global);
  if (global.rank() != dims.rank) {
    Refuse("global_shape ", global, " and out's shape ", shape,
           " differ in rank");
  }
  const bool has_origin = window.origin.rank() != 0;
  const bool has_step = window.step.rank() != 0;
  if (has_origin && window.origin.rank() != dims.rank) {
    Refuse("origin ", window.origin, " and global_shape ", global,
           " differ in rank");
  }
  if (has_step && window.step.rank() != dims.rank) {
    Refuse("step ", window.step, " and global_shape ", global,
           " differ in rank");
  }
  const bool empty = std::count(shape.begin(), shape.end(), 0) != 0;
  uint64_t global_stride = 1;
  for (int d = dims.rank - 1; d >= 0; --d) {
    const uint64_t start = has_origin ? window.origin[d] : 0;
    const uint64_t step = has_step ? window.step[d] : 1;
    if (step == 0 || step > kMaxElements) {
      Refuse("step ", window.step, " must be at least 1 in each dimension");
    }
    // An empty shard may lie past the end, as the last ranks' often do.
    const bool fits = empty
                          ? start <= kMaxElements
                          : start < global[d] &&
                                shape[d] - 1 <= (global[d] - 1 - start) / step;
    if (!fits) {
      Refuse("out of shape ", shape, " at origin ", window.origin,
             " reaches outside global_shape ", global, " in dimension ", d,
             ", with step ", step);
    }
    origin.index += start * global_stride;
    dims.axes[d].step.index = step * global_stride;
    global_stride *= global[d];
  }
  return global_size;
}

// Makes the first dimension count `rows`, splitting a flat output if need be.
// Returns the size of a row.
uint64_t PlaceRows(const char* rows_name, uint64_t rows, const Shape& shape,
                   Dimensions& dims) {
  Axis* const axes = dims.axes;
  if (dims.rank == 1 && rows != 0 && axes[0].extent % rows == 0) {
    axes[1] = {axes[0].extent / rows, axes[0].step};
    axes[0] = {rows, {}};
    axes[0].step.Move(axes[1].step, axes[1].extent);
    dims.rank = 2;
  }
  if (dims.rank == 0 || axes[0].extent != rows) {
    Refuse("out of shape ", shape, " does not have a row for each of ", rows,
           " ", rows_name);
  }
  axes[0].step.row = 1;
  return NumberFrom(1, dims);
}

uint64_t PlaceList(const IndexList& list, const Region& out, Dimensions& dims) {
  const uint64_t global_size =
      CheckedSize("(global_count, values_per_index)",
                  {list.global_count, list.values_per_index});
  CheckDisjoint("out", out, "indices", RegionOf("indices", list.indices));
  const uint64_t row = PlaceRows("indices", list.indices.size, out.shape, dims);
  if (list.indices.size != 0 && row != list.values_per_index) {
    Refuse("out of shape ", out.shape, " has ", row, " values for each of ",
           list.indices.size, " indices, but values_per_index is ",
           list.values_per_index);
  }
  return global_size;
}

uint64_t PlaceBatch(const StateInput& state, const Region& out,
                    Dimensions& dims) {
  if (state.positions.width != 0) {
    if (state.positions.size != state.words.count) {
      Refuse("there are ", state.positions.size, " positions for ",
             state.words.count, " states");
    }
    CheckDisjoint("out", out, "positions",
                  RegionOf("positions", state.positions));
  }
  return PlaceRows("states", state.words.count, out.shape, dims);
}

// NumPy's rules line an array up with the output's last dimensions. One that
// has an entry for each state was likely meant to line up with the first.
void CheckNotMeantForEachState(const Elements::Input& input, uint64_t states,
                               const Shape& out) {
  const Shape& shape = input.view->shape;
  if (states > 1 && shape.rank() > input.row_rank &&
      shape.rank() < out.rank() && shape[0] == states) {
    Refuse(input.name, " is ambiguous: its first dimension could count the ",
           states, " states, or line up with dimension ",
           out.rank() - shape.rank(), " of out, whose shape is ", out,
           "; add dimensions of size 1 to ", input.name,
           ", after its first for the one, or before it for the other");
  }
}

// Broadcasts parameter `index` over the output.
void AttachArray(const Elements::Input& parameter, int index, Dimensions& dims,
                 Plan& plan) {
  const Region& out = plan.out;
  const Region array =
      RegionOf(parameter.name, *parameter.view, parameter.type);
  const int missing = dims.rank - array.shape.rank();
  bool in_place =
      array.data == out.data && array.element_size == out.element_size;
  for (int d = std::min(missing, 0); d < dims.rank; ++d) {
    const uint64_t extent = d < missing ? 1 : array.shape[d - missing];
    if (d < 0 || (extent != 1 && extent != out.shape[d])) {
      Refuse(parameter.name, " of shape ", array.shape,
             " does not broadcast to out's shape ", out.shape);
    }
    const int64_t stride = extent == 1 ? 0 : array.byte_strides[d - missing];
    dims.axes[d].step.parameters[index] = stride;
    in_place &= stride == out.byte_strides[d];
  }
  // Each element reads its parameters before it is written.
  if (!in_place) CheckDisjoint("out", out, parameter.name, array);
  plan.inputs[index] = {parameter.name, array.begin, array.end,
                        array.element_size};
  plan.layout.origin.parameters[index] =
      reinterpret_cast<uintptr_t>(array.data);
  plan.layout.has_arrays = true;
}

bool IsArray(const AnyDistribution& distribution, size_t index) {
  return distribution.arrays != nullptr && index < kMaxParameters &&
         (*distribution.arrays)[index].has_value();
}

}  // namespace

void RefuseParameters(const ParameterRules& type, const void* values,
                      const ParameterRules::Faults& faults,
                      const std::function<std::string(size_t)>& label) {
  std::string all;
  for (size_t i = 0; i < type.parameters.size(); ++i) {
    const std::string value = FormatParameter(type, values, i);
    if ((faults.outside_limits >> i & 1) != 0) {
      Refuse(type.name, ": ", label(i), " must be ", type.parameters[i].limits,
             ", but is ", value);
    }
    all += (i == 0 ? " (" : ", ") + label(i) + " = " + value;
  }
  Refuse(type.name, ": ", faults.constraint, all, all.empty() ? "" : ")");
}

void CheckParameters(const AnyDistribution& distribution) {
  const Descriptor& type = distribution.type;
  auto faults = type.find_faults(distribution.scalars);
  for (size_t i = 0; distribution.arrays != nullptr && i < kMaxParameters;
       ++i) {
    if (!IsArray(distribution, i)) continue;
    // The scalar that an array replaces means nothing, and constraints are then
    // checked element by element.
    faults = {faults.outside_limits & ~(1u << i), nullptr};
  }
  if (faults.outside_limits == 0 && faults.constraint == nullptr) return;
  RefuseParameters(type, distribution.scalars, faults,
                   [&](size_t i) { return type.parameters[i].name; });
}

Plan PlanElements(const Elements& elements, const StateInput& state,
                  const AnyView& out, const Placement& where) {
  Plan plan;
  plan.out = RegionOf("out", out, elements.type);
  plan.dtype = elements.type.dtype;
  if (out.strides.rank() != 0) CheckNoSelfOverlap("out", plan.out);
  if (state.in_memory) {
    const char* const name = state.batch ? "states" : "state";
    CheckStates(name, state.words, /*written=*/state.advance);
    CheckDisjoint("out", plan.out, name, state.words);
  }

  Layout& layout = plan.layout;
  layout.origin = {};
  layout.origin.out = reinterpret_cast<uintptr_t>(out.data);
  layout.has_arrays = false;
  layout.report = {};
  Dimensions dims = DimensionsOf(plan.out);
  for (int i = 0; i < kMaxParameters; ++i) {
    plan.inputs[i] = {};
    if (elements.inputs[i].view != nullptr) {
      AttachArray(elements.inputs[i], i, dims, plan);
      if (state.batch) {
        CheckNotMeantForEachState(elements.inputs[i], state.words.count,
                                  out.shape);
      }
    }
  }

  uint64_t& global_size = plan.global_size;
  if (state.batch) {
    global_size = PlaceBatch(state, plan.out, dims);
  } else if (const auto* window = std::get_if<Window>(&where)) {
    global_size = PlaceWindow(*window, out.shape, dims, layout.origin);
  } else if (const auto* list = std::get_if<IndexList>(&where)) {
    global_size = PlaceList(*list, plan.out, dims);
    layout.list = *list;
  } else {
    global_size = NumberFrom(0, dims);
  }
  plan.per_block = elements.per_block;
  plan.blocks =
      BlocksFor(global_size, elements.per_block, elements.blocks_per_element);
  if (plan.out.size != 0) SetAxes(dims.axes, dims.rank, layout);
  return plan;
}

Plan PlanFill(const AnyDistribution& distribution, const StateInput& state,
              const AnyView& out, const Placement& where) {
  CheckParameters(distribution);
  const Descriptor& type = distribution.type;
  Elements elements = {type.value, type.values_per_block,
                       type.blocks_per_element};
  for (size_t i = 0; i < kMaxParameters; ++i) {
    if (!IsArray(distribution, i)) continue;
    elements.inputs[i] = {type.parameters.at(i).name, type.parameters[i].type,
                          &*(*distribution.arrays)[i]};
  }
  return PlanElements(elements, state, out, where);
}

}  // namespace philox::internal

#include "philox/kernels/plan/plan.h"

#include <algorithm>
#include <cstdint>
#include <variant>

#include "philox/kernels/plan/global_indices.h"
#include "philox/kernels/plan/overlap.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

using Form = Argument::Form;

// The output's dimensions, outermost first, with every array's steps.
template <int kArrays>
struct Walk {
  Position<kArrays> origin;
  Axis<kArrays> axes[kMaxRank];
  int rank;
};

// NumPy's rules line an array up with the output's last dimensions. One that
// has an entry for each state was likely meant to line up with the first.
void CheckNotMeantForEachState(const char* name, const Shape& shape,
                               uint64_t states, const Shape& out) {
  if (states > 1 && shape.rank() > 0 && shape.rank() < out.rank() &&
      shape[0] == states) {
    Refuse(name, " is ambiguous: its first dimension could count the ", states,
           " states, or line up with dimension ", out.rank() - shape.rank(),
           " of out, whose shape is ", out, "; add dimensions of size 1 to ",
           name, ", after its first for the one, or before it for the other");
  }
}

// The steps in bytes that broadcast `array` over `out`.
Strides Broadcast(const char* name, const Region& array, const Shape& out) {
  Strides steps = out;
  const int missing = out.rank() - array.shape.rank();
  for (int d = std::min(missing, 0); d < out.rank(); ++d) {
    const uint64_t extent = d < missing ? 1 : array.shape[d - missing];
    if (d < 0 || (extent != 1 && extent != out[d])) {
      Refuse(name, " of shape ", array.shape,
             " does not broadcast to out's shape ", out);
    }
    steps[d] = extent == 1 ? 0 : array.byte_strides[d - missing];
  }
  return steps;
}

// `region` less its last dimension: the first entry of each row.
Region FirstEntries(Region region) {
  region.shape = region.shape.DropLast();
  region.byte_strides = region.byte_strides.DropLast();
  return region;
}

LastDimension LastOf(const Region& region) {
  const int last = region.shape.rank() - 1;
  return {region.shape[last], region.byte_strides[last] /
                                  static_cast<int64_t>(region.element_size)};
}

Region RegionOfArgument(const Arguments& arguments, size_t index) {
  const Argument& argument = arguments.schema().arguments[index];
  const AnyView& view = *arguments.array(index);
  return RegionOf(argument.name, view,
                  view.dtype == argument.type.dtype
                      ? argument.type
                      : ElementTypeOf(view.dtype));
}

// For memory that a call writes beside `out`. It is argument `index`, if any.
void CheckSharesNothing(const Request& request, const Region& out,
                        const char* name, const Region& written,
                        size_t index = SIZE_MAX) {
  const Arguments& arguments = request.arguments;
  const StateInput& state = request.state;
  CheckNoSelfOverlap(name, written);
  CheckDisjoint("out", out, name, written);
  if (state.in_memory) CheckDisjoint(name, written, "state", state.words);
  CheckDisjoint(name, written, "positions",
                RegionOf("positions", state.positions));
  if (const auto* list = std::get_if<IndexList>(&request.where)) {
    CheckDisjoint(name, written, "indices", RegionOf("indices", list->indices));
  }
  for (size_t i = 0; i < arguments.schema().arguments.size(); ++i) {
    if (i == index || arguments.array(i) == nullptr) continue;
    CheckDisjoint(name, written, arguments.schema().arguments[i].name,
                  RegionOfArgument(arguments, i));
  }
}

void AddWorkspace(const Request& request, size_t bytes, Plan& plan) {
  if (bytes == 0) return;
  if (request.workspace.bytes < bytes) {
    Refuse(plan.schema->name, " needs a workspace of ", bytes,
           " bytes, but has ", request.workspace.bytes);
  }
  const Region region =
      RegionOf("workspace", {request.workspace.data, bytes, {}},
               {DType::kOther, 1, Workspace::kAlignment});
  CheckSharesNothing(request, plan.out, "workspace", region);
  plan.arrays[plan.array_count++] = {"workspace", region.begin, region.end,
                                     /*is_input=*/false};
}

// Checks argument `index`, and returns its steps along the output's dimensions.
// With `by_rows`, a row counts as one entry, and a draw as one element.
Strides AddArray(const Request& request, size_t index, bool by_rows,
                 Plan& plan) {
  const Argument& argument = plan.schema->arguments[index];
  const Region array = RegionOfArgument(request.arguments, index);
  plan.arrays[plan.array_count++] = {argument.name, array.begin, array.end,
                                     argument.form != Form::kOutput};
  const Region& out = plan.out;
  const bool has_events = plan.has_events;
  if (argument.form == Form::kOutput) {
    if (array.shape != out.shape) {
      Refuse(argument.name, " must have out's shape ", out.shape, ", but has ",
             array.shape);
    }
    CheckSharesNothing(request, out, argument.name, array, index);
    return array.byte_strides;
  }
  if (argument.form == Form::kMatrix) {
    CheckDisjoint("out", out, argument.name, array);
    return Broadcast(argument.name, Region{}, out.shape);
  }

  const Region entries =
      argument.form == Form::kRows ? FirstEntries(array) : array;
  const Shape draws = has_events ? out.shape.DropLast() : out.shape;
  if (request.state.batch) {
    CheckNotMeantForEachState(argument.name, entries.shape,
                              request.state.words.count, draws);
  }
  Strides steps = by_rows ? Broadcast(argument.name, entries, draws)
                          : Broadcast(argument.name, array, out.shape);
  if (steps.rank() < out.shape.rank()) steps = steps.Append(0);

  // Each element of a fill reads its entries before it is written.
  const bool in_place =
      array.data == out.data && array.element_size == out.element_size &&
      (by_rows
           ? has_events && argument.type.dtype == plan.schema->value.dtype &&
                 array.byte_strides == out.byte_strides
           : steps == out.byte_strides);
  if (!in_place) CheckDisjoint("out", out, argument.name, array);
  plan.in_place |= in_place;
  return steps;
}

void CheckWholeEvents(const Request& request, const Plan& plan, uint64_t size) {
  const Shape& shape = request.out.shape;
  const int last = shape.rank() - 1;
  const auto* window = std::get_if<Window>(&request.where);
  const bool counts_rows =
      request.state.batch || plan.list.indices.data != nullptr;
  if (last < 0 || (counts_rows && last == 0) ||
      (request.state.positions.has_steps && last == 1) ||
      (window != nullptr && window->global_shape[last] != shape[last])) {
    Refuse(plan.schema->name, ": out of shape ", shape,
           " must hold whole rows in a last dimension of their own");
  }
  // A row of one entry broadcasts.
  const bool is_row_of_input =
      plan.schema->arguments[0].type.dtype == plan.schema->value.dtype;
  if (shape[last] != size && !(size == 1 && is_row_of_input)) {
    Refuse(plan.schema->name, ": out of shape ", shape,
           " must have a last dimension of ", size);
  }
}

template <int kArrays>
Walk<kArrays> PlanWalk(const Request& request, bool by_rows, Plan& plan) {
  const auto& [arguments, state, out, where, workspace] = request;
  const Schema& schema = arguments.schema();
  if (out.dtype != DType::kOther && out.dtype != schema.value.dtype) {
    Refuse("out must hold ", NameOf(schema.value.dtype), ", but holds ",
           NameOf(out.dtype));
  }
  plan.schema = &schema;
  plan.out = RegionOf("out", out, schema.value);
  if (out.strides.rank() != 0) CheckNoSelfOverlap("out", plan.out);
  if (state.in_memory) {
    const char* const name = state.batch ? "states" : "state";
    CheckStates(name, state.words, /*written=*/state.advance);
    CheckDisjoint("out", plan.out, name, state.words);
  }
  const Dimensions dims = NumberElements(plan.out, state, where);
  const auto* const list = std::get_if<IndexList>(&where);
  plan.list = list != nullptr ? *list : IndexList{};
  plan.global_size = dims.global_size;
  plan.blocks = schema.cost.For(dims.global_size);
  const std::optional<uint64_t> event =
      schema.is_op ? arguments.EventSize() : std::nullopt;
  plan.has_events = event.has_value();
  if (event) CheckWholeEvents(request, plan, *event);

  // A flat output may have been split into rows, and its arrays with it.
  const bool split = dims.rank != out.shape.rank();
  const auto step = [&](const Strides& steps, int d) -> uint64_t {
    return !split ? steps[d] : steps[0] * (d == 0 ? dims.each[1].extent : 1);
  };
  Walk<kArrays> walk;
  walk.origin = {};
  walk.origin.out = AddressOf(out.data);
  walk.origin.index = dims.first_index;
  walk.rank = dims.rank;
  for (int d = 0; d < dims.rank; ++d) {
    Axis<kArrays>& axis = walk.axes[d];
    axis = {dims.each[d].extent, {}};
    axis.step.out = step(plan.out.byte_strides, d);
    axis.step.index = dims.each[d].index;
    axis.step.entry = dims.each[d].entry;
  }

  plan.array_count = 0;
  plan.in_place = false;
  for (int i = 0; arguments.has_arrays() && i < kArrays; ++i) {
    if (arguments.array(i) == nullptr) continue;
    const Strides steps = AddArray(request, i, by_rows, plan);
    walk.origin.arrays[i] = AddressOf(arguments.array(i)->data);
    for (int d = 0; d < dims.rank; ++d) {
      walk.axes[d].step.arrays[i] = step(steps, d);
    }
  }
  return walk;
}

uint64_t IntegerMarker(const ElementType& type) {
  const bool is_signed =
      type.dtype >= DType::kInt8 && type.dtype <= DType::kInt64;
  return is_signed ? uint64_t{1} << (8 * type.size - 1) : ~uint64_t{0};
}

// Whether a step along `axis` leaves every input where it is.
bool KeepsRow(const Axis<kMaxArrays>& axis, const Schema& schema) {
  for (size_t i = 0; i < schema.arguments.size(); ++i) {
    if (axis.step.arrays[static_cast<int>(i)] != 0 &&
        schema.arguments[i].form != Form::kOutput) {
      return false;
    }
  }
  return true;
}

}  // namespace

FillPlan PlanFill(const Request& request) {
  FillPlan plan;
  const auto walk = PlanWalk<kMaxParameters>(request, /*by_rows=*/false, plan);
  plan.per_block = plan.schema->cost.values_per_block;
  for (int i = 0; i < kMaxParameters; ++i) {
    const bool is_array = request.arguments.array(i) != nullptr;
    plan.entry_sizes[i] = is_array ? plan.schema->arguments[i].type.size : 0;
  }
  Layout& layout = plan.layout;
  layout.origin = walk.origin;
  layout.has_arrays = plan.array_count != 0;
  layout.list = plan.list;
  layout.report = {};
  layout.integer_marker = IntegerMarker(plan.schema->value);
  if (plan.out.size != 0) layout.SetAxes(walk.axes, walk.rank);
  return plan;
}

RowPlan PlanRows(const Request& request, SharedRows shared,
                 size_t workspace_bytes) {
  RowPlan plan;
  auto walk = PlanWalk<kMaxArrays>(request, /*by_rows=*/true, plan);
  const Schema& schema = *plan.schema;
  RowLayout& layout = plan.layout;
  layout = {};
  layout.origin = walk.origin;
  layout.list = plan.list;
  AddWorkspace(request, workspace_bytes, plan);
  layout.workspace = request.workspace.data;
  for (size_t i = 0; i < schema.arguments.size(); ++i) {
    if (schema.arguments[i].form == Form::kRows &&
        request.arguments.array(i) != nullptr) {
      layout.row = LastOf(RegionOfArgument(request.arguments, i));
    }
  }
  layout.event =
      plan.has_events ? walk.axes[--walk.rank] : Axis<kMaxArrays>{1, {}};
  if (plan.out.size == 0) return plan;

  Loops<kMaxArrays>& loops = layout.loops;
  for (const bool over_draws : {true, false}) {
    layout.draw_rank = loops.rank;
    for (int left = walk.rank; left > 0;) {
      const auto axis = TakeInnermost(walk.axes, left);
      const bool is_draw =
          shared == SharedRows::kTogether && KeepsRow(axis, schema);
      if (axis.extent != 1 && is_draw == over_draws) {
        loops.Insert(axis, axis.distance(), layout.draw_rank);
      }
    }
  }
  layout.draws = loops.CountItems(0, layout.draw_rank);
  layout.rows = loops.CountItems(layout.draw_rank, loops.rank);
  return plan;
}

}  // namespace philox::internal

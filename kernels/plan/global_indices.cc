#include "philox/kernels/plan/global_indices.h"

#include <algorithm>
#include <cstdint>
#include <variant>

#include "philox/kernels/plan/overlap.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

// Gives dimensions `first` and later the row-major indices of their own shape.
// Returns that shape's size.
uint64_t NumberFrom(int first, Dimensions& dims) {
  uint64_t size = 1;
  for (int d = dims.rank - 1; d >= first; --d) {
    dims.each[d].index = size;
    size *= dims.each[d].extent;
  }
  return size;
}

// This and the next ones return the global size.
uint64_t PlaceWindow(const Window& window, const Shape& shape,
                     Dimensions& dims) {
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
    dims.first_index += start * global_stride;
    dims.each[d].index = step * global_stride;
    global_stride *= global[d];
  }
  return global_size;
}

// Makes the first dimension count `rows`, splitting a flat output if need be.
// Returns the size of a row.
uint64_t PlaceRows(const char* rows_name, uint64_t rows, const Shape& shape,
                   Dimensions& dims) {
  Dimensions::One* const each = dims.each;
  if (dims.rank == 1 && rows != 0 && each[0].extent % rows == 0) {
    each[1] = {each[0].extent / rows, 0, 0};
    each[0] = {rows, 0, 0};
    dims.rank = 2;
  }
  if (dims.rank == 0 || each[0].extent != rows) {
    Refuse("out of shape ", shape, " does not have a row for each of ", rows,
           " ", rows_name);
  }
  each[0].entry = 1;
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
    if (state.positions.has_steps &&
        (state.positions.size | state.positions.steps) >> 32 != 0) {
      Refuse("positions may have up to 2^32 - 1 rows and steps");
    }
    CheckDisjoint("out", out, "positions",
                  RegionOf("positions", state.positions));
  }
  const uint64_t row = PlaceRows("states", state.words.count, out.shape, dims);
  if (!state.positions.has_steps) return row;
  if (dims.rank < 2 || dims.each[1].extent != state.positions.steps) {
    Refuse("out of shape ", out.shape,
           " must start with the shape of positions, ",
           Shape{state.positions.size, state.positions.steps});
  }
  dims.each[1] = {state.positions.steps, 0, uint64_t{1} << 32};
  return NumberFrom(2, dims);
}

}  // namespace

Dimensions NumberElements(const Region& out, const StateInput& state,
                          const Placement& where) {
  Dimensions dims;
  dims.rank = out.shape.rank();
  dims.first_index = 0;
  for (int d = 0; d < dims.rank; ++d) dims.each[d] = {out.shape[d], 0, 0};
  if (state.batch) {
    if (where.index() != 0) {
      Refuse("a batch of states takes no window or index list");
    }
    dims.global_size = PlaceBatch(state, out, dims);
  } else if (const auto* window = std::get_if<Window>(&where)) {
    dims.global_size = PlaceWindow(*window, out.shape, dims);
  } else if (const auto* list = std::get_if<IndexList>(&where)) {
    dims.global_size = PlaceList(*list, out, dims);
  } else {
    dims.global_size = NumberFrom(0, dims);
  }
  return dims;
}

}  // namespace philox::internal

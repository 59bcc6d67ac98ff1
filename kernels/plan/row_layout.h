// A row op reduced to loops, for the CPU and for CUDA.
//
// Such an op reads a row of an array, and makes draws from it. Elements of the
// output that have the same entries in every array share one row, wherever they
// lie. So the work on a row is done once for many draws.

#ifndef PHILOX_KERNELS_PLAN_ROW_LAYOUT_H_
#define PHILOX_KERNELS_PLAN_ROW_LAYOUT_H_

#include <cstdint>

#include "philox/kernels/plan/layout.h"
#include "philox/kernels/plan/loops.h"
#include "philox/kernels/registry/schema.h"
#include "philox/ops/vector_draw.h"

namespace philox::internal {

using RowPosition = Position<kMaxArrays>;

// The last dimension of an array.
struct LastDimension {
  uint64_t size;
  int64_t stride;  // In elements.
};

// One item of work: a row, and some or all of its draws.
struct Row {
  RowPosition at;  // Of the row's draw 0.
  uint64_t first_draw;
  uint32_t draws;
};

struct RowLayout {
  RowPosition origin;
  uint64_t rows;
  uint64_t draws;          // From each row.
  LastDimension row;       // Of the argument that has rows.
  Axis<kMaxArrays> event;  // Along a draw, if each is a vector.
  IndexList list;
  MarkerReport report;
  void* workspace;

  // Set by CutDraws.
  uint32_t draws_per_item;
  uint64_t items_per_row;

  // The first draw_rank loops go over a row's draws, and the others over rows.
  int draw_rank;
  Loops<kMaxArrays> loops;

  uint64_t items() const { return rows * items_per_row; }

  void CutDraws(uint32_t most) {
    draws_per_item = draws < most ? Low(draws) : most;
    items_per_row = (draws - 1) / draws_per_item + 1;
    loops.SetDivisors();
  }

  // Part `part` of the draws from the row at `at`.
  PHILOX_FORCE_INLINE Row PartOf(const RowPosition& at, uint64_t part) const {
    const uint64_t first = part * draws_per_item;
    const uint64_t left = draws - first;
    return {at, first, left < draws_per_item ? Low(left) : draws_per_item};
  }

  template <typename Item>
  PHILOX_FORCE_INLINE Row ItemAt(Item item) const {
    Item part = 0;
    if (items_per_row != 1) {
      part = item % static_cast<Item>(items_per_row);
      item /= static_cast<Item>(items_per_row);
    }
    return PartOf(loops.Locate(origin, item, draw_rank, loops.rank), part);
  }

  // The output of a draw that is a vector.
  template <typename T>
  PHILOX_FORCE_INLINE StridedVector<T> VectorAt(const RowPosition& at) const {
    return {AsPointer<T>(at.out),
            static_cast<int64_t>(event.step.out) / int64_t{sizeof(T)},
            event.extent};
  }

  // Draw `i` of an item.
  PHILOX_FORCE_INLINE RowPosition DrawAt(const Row& item, uint32_t i) const {
    return loops.Locate(item.at, item.first_draw + i, 0, draw_rank);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_ROW_LAYOUT_H_

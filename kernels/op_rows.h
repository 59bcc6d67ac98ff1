// How the row ops find their rows in a layout, on the CPU and on CUDA.

#ifndef PHILOX_KERNELS_OP_ROWS_H_
#define PHILOX_KERNELS_OP_ROWS_H_

#include <cstdint>

#include "philox/kernels/layout.h"
#include "philox/kernels/op_plans.h"
#include "philox/ops/categorical.h"
#include "philox/ops/dirichlet.h"

namespace philox::internal {

// For an item of DirichletPlan::rows.
template <typename T>
PHILOX_FORCE_INLINE DirichletRow<T> RowAt(const Position& at, RowShape row) {
  return {AsPointer<T>(at.out), row.stride, row.size};
}

// An item of a categorical's layout, cut with one draw to a block, is one row
// and the draws from it.
template <typename T>
struct CategoricalDraws {
  using Real = RealOf<T>;

  struct Item {
    CategoryRow<T> row;
    Real temperature;
    bool listed;
    uint64_t first;  // The global index of its first draw.
    uint64_t out;
    uint32_t count;
  };

  uint32_t size;
  int64_t stride;
  bool logits;
  bool wide;  // Whether the output is int64.
  Real temperature;

  static CategoricalDraws Of(const AnyCategorical& op,
                             const CategoricalPlan& plan) {
    return {static_cast<uint32_t>(plan.row.size), plan.row.stride, op.logits,
            op.dtype == DType::kInt64, static_cast<Real>(op.temperature)};
  }

  PHILOX_FORCE_INLINE Item ItemAt(const Layout& layout, Position at) const {
    const Piece piece = layout.Enter(at, 1, layout.piece_blocks, true);
    return {{AsPointer<T>(at.parameters[0]), stride},
            layout.origin.parameters[1] != 0
                ? *AsPointer<Real>(at.parameters[1])
                : temperature,
            piece.listed,
            piece.block,
            at.out,
            piece.count};
  }

  // `category` is negative if the draw is not valid.
  PHILOX_FORCE_INLINE void Store(const Layout& layout, uint64_t out,
                                 int64_t category) const {
    if (category < 0) layout.report.Send();
    if (wide) {
      *AsPointer<int64_t>(out) =
          category < 0 ? InvalidValue<int64_t>() : category;
    } else {
      *AsPointer<int32_t>(out) = category < 0 ? InvalidValue<int32_t>()
                                              : static_cast<int32_t>(category);
    }
  }

  // Makes draw `i` of an item. `ends` has the row's running sum at the end of
  // each chunk. `row` is the item's, or another type with the same Find.
  template <typename Row>
  PHILOX_FORCE_INLINE void Draw(const Layout& layout, const Item& item,
                                const Row& row, const RowScale<Real>& scale,
                                const uint64_t* ends, uint32_t chunk_size,
                                const State& state, uint32_t i) const {
    const uint64_t out = item.out + i * layout.run.step.out;
    if (!scale.valid || !item.listed) return Store(layout, out, -1);
    const uint32_t chunks = (size - 1) / chunk_size + 1;
    const uint64_t target =
        CategoricalTarget(ends[chunks - 1], state, item.first + i);
    uint32_t chunk = 0;
    for (uint32_t left = chunks; left > 1; left -= left / 2) {
      chunk += ends[chunk + left / 2 - 1] <= target ? left / 2 : 0;
    }
    const uint64_t before = chunk == 0 ? 0 : ends[chunk - 1];
    Store(layout, out,
          chunk_size == 1
              ? chunk
              : row.Find(scale, chunk * chunk_size, target - before));
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OP_ROWS_H_

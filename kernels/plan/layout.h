// A fill reduced to loops: the form that the CPU and CUDA kernels both walk.
//
// A run is a stretch of elements with consecutive global indices. Each is cut
// at block boundaries into pieces, and a piece is one item of work.
// docs/architecture.md has a picture.

#ifndef PHILOX_KERNELS_PLAN_LAYOUT_H_
#define PHILOX_KERNELS_PLAN_LAYOUT_H_

#include <cstdint>

#include "philox/kernels/placement.h"
#include "philox/kernels/plan/loops.h"
#include "philox/kernels/registry/schema.h"
#include "philox/portability.h"

namespace philox::internal {

using FillPosition = Position<kMaxParameters>;
using FillAxis = Axis<kMaxParameters>;

// Where an element's value comes from.
struct GlobalIndex {
  uint64_t value;
  bool in_range;  // False if the index list has a bad entry for it.

  template <int kArrays>
  PHILOX_FORCE_INLINE static GlobalIndex Of(const Position<kArrays>& at,
                                            const IndexList& list) {
    if (list.indices.data == nullptr) return {at.index, true};
    const uint64_t row = list.indices[at.entry];
    return {at.index + row * list.values_per_index, row < list.global_count};
  }
};

// The elements of one piece.
struct Piece {
  uint64_t block;  // The global number of its first block.
  uint32_t skip;   // The slots of that block that are before it.
  uint32_t count;  // May be 0: some runs straddle fewer blocks than others.
  bool in_range;
};

// How a kernel tells the host that it wrote a marker: it stores `message` to a
// word of mapped host memory. Nothing is reported if `word` is null.
struct MarkerReport {
  uint64_t* word;
  uint64_t message;

  PHILOX_FORCE_INLINE void Send() const {
    if (word != nullptr) *static_cast<volatile uint64_t*>(word) = message;
  }
};

// An array that is broadcast over short rows would end a run at every row. So a
// run may go on from row to row, and each array then jumps at a row's end.
struct RowJumps {
  uint32_t row_size;  // 0 if there are no jumps.
  Divisor rows;
  Array<uint64_t, kMaxParameters> bytes;
};

struct Layout {
  FillPosition origin;
  FillAxis run;
  bool has_arrays;
  IndexList list;  // If list.indices.data is set.

  // Set by CutRuns.
  uint32_t piece_blocks;
  uint64_t items;

  Loops<kMaxParameters> loops;  // All but the run.
  RowJumps jumps;
  MarkerReport report;
  uint64_t integer_marker;  // Kernels serve both signs, and so cannot know it.

  // Moves `at` from an item to the first element of its piece. A run may start
  // in the middle of a block, and then its later pieces start that much sooner.
  // There are k values to a block, and `blocks` is piece_blocks, which a kernel
  // may know at compile time.
  PHILOX_FORCE_INLINE Piece Enter(FillPosition& at, uint32_t k, uint32_t blocks,
                                  bool with_arrays) const {
    const auto [index, in_range] = GlobalIndex::Of(at, list);
    const auto phase = static_cast<uint32_t>(index % k);
    const uint32_t room = blocks * k;
    if (phase == 0 && at.in_run + room <= run.extent) {
      return {index / k, 0, room, in_range};
    }
    const uint32_t skip = at.in_run == 0 ? phase : 0;
    const uint64_t start = at.in_run - (phase - skip);
    at.Move(run.step, start - at.in_run, with_arrays);
    const uint64_t left = start < run.extent ? run.extent - start : 0;
    return {index / k, skip, left < room - skip ? Low(left) : room - skip,
            in_range};
  }

  // How many rows of the run end before the element `ahead` of `at`.
  PHILOX_FORCE_INLINE uint32_t CountJumps(const FillPosition& at,
                                          uint32_t ahead) const {
    return jumps.row_size == 0 ? 0 : jumps.rows.Divide(Low(at.in_run) + ahead);
  }

  // The address of that element's entry in array `p`.
  PHILOX_FORCE_INLINE uint64_t EntryAddress(const FillPosition& at, int p,
                                            uint32_t ahead = 0) const {
    return at.arrays[p] + ahead * run.step.arrays[p] +
           CountJumps(at, ahead) * jumps.bytes[p];
  }

  template <typename Item>
  PHILOX_FORCE_INLINE FillPosition Locate(Item item, bool with_arrays) const {
    return loops.Locate(origin, item, 0, loops.rank, with_arrays);
  }

  // Calls `visit(position)` for items [begin, end).
  template <typename Visit>
  void ForEachItem(uint64_t begin, uint64_t end, const Visit& visit) const {
    loops.ForEach(origin, begin, end, 0, loops.rank, visit);
  }

  // Builds the loops of a nonempty output from its dimensions, outermost first.
  // It merges those that continue each other, and picks out the run.
  void SetAxes(const FillAxis* dimensions, int count);

  // The most blocks that any run touches.
  uint64_t BlocksPerRun(uint32_t k) const;

  // Adds the loop over pieces of `blocks` blocks.
  void CutRuns(uint32_t blocks, uint32_t k);

 private:
  bool ExtendRunOver(const FillAxis& rows);
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_LAYOUT_H_

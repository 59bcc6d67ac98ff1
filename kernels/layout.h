// A fill reduced to loops: the form that the CPU and CUDA kernels both walk.
//
// A run is a stretch of elements with consecutive global indices. Each is cut
// at block boundaries into pieces, and a piece is one item of work.

#ifndef PHILOX_KERNELS_LAYOUT_H_
#define PHILOX_KERNELS_LAYOUT_H_

#include <cstdint>

#include "philox/kernels/descriptor.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/view.h"
#include "philox/portability.h"

namespace philox::internal {

template <typename T>
PHILOX_FORCE_INLINE T* AsPointer(uint64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

PHILOX_FORCE_INLINE uint64_t AddressOf(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

// Everything that moves as a loop advances. Sums wrap, so that a negative step
// is just a large one.
struct Position {
  uint64_t out;    // An address.
  uint64_t index;  // A global index; for a list, counted from the row's start.
  uint64_t row;    // An entry of the index list, or a state of the batch.
  uint64_t piece;  // The elements of whole pieces before it in its run.
  uint64_t lap;    // Along the axis that a CUDA thread loops over.
  Array<uint64_t, kMaxParameters> parameters;  // Addresses; 0 for a scalar.

  PHILOX_FORCE_INLINE void Move(const Position& step, uint64_t times,
                                bool with_parameters = true) {
    out += step.out * times;
    index += step.index * times;
    row += step.row * times;
    piece += step.piece * times;
    lap += step.lap * times;
    if (!with_parameters) return;
    PHILOX_UNROLL
    for (int i = 0; i < kMaxParameters; ++i) {
      parameters[i] += step.parameters[i] * times;
    }
  }
};

struct Axis {
  uint64_t extent;
  Position step;
};

// The elements of one piece.
struct Piece {
  uint64_t block;  // The global number of its first block.
  uint32_t skip;   // The slots of that block that are before it.
  uint32_t count;  // May be 0: some runs straddle fewer blocks than others.
  bool listed;     // False if the index list has a bad entry for it.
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

struct Layout {
  Position origin;
  Axis run;
  int rank;
  Axis axes[kMaxRank + 1];  // The other loops, innermost first.
  bool has_arrays;
  IndexList list;  // If list.indices.data is set.
  MarkerReport report;

  // Set by CutRuns.
  uint32_t piece_blocks;
  uint64_t items;

  // Moves `at` from an item to the first element of its piece. A run may start
  // in the middle of a block, and then its later pieces start that much sooner.
  // There are k values to a block, and `blocks` is piece_blocks, which a kernel
  // may know at compile time.
  PHILOX_FORCE_INLINE Piece Enter(Position& at, uint32_t k, uint32_t blocks,
                                  bool with_parameters) const {
    uint64_t index = at.index;
    bool listed = true;
    if (list.indices.data != nullptr) {
      const uint64_t entry = list.indices[at.row];
      index += entry * list.values_per_index;
      listed = entry < list.global_count;
    }
    const auto phase = static_cast<uint32_t>(index % k);
    const uint32_t room = blocks * k;
    if (phase == 0 && at.piece + room <= run.extent) {
      return {index / k, 0, room, listed};
    }
    const uint32_t skip = at.piece == 0 ? phase : 0;
    const uint64_t start = at.piece - (phase - skip);
    at.Move(run.step, start - at.piece, with_parameters);
    const uint64_t left = start < run.extent ? run.extent - start : 0;
    return {index / k, skip, left < room - skip ? Low(left) : room - skip,
            listed};
  }
};

// Builds the loops of a nonempty output from its dimensions, outermost first.
// It merges those that follow on from each other, and picks out the run.
void SetAxes(const Axis* dimensions, int count, Layout& layout);

// The most blocks that any run touches.
uint64_t BlocksPerRun(const Layout& layout, uint32_t k);

// Adds the loop over pieces, and orders all loops so that consecutive items
// are close in memory.
void CutRuns(uint32_t piece_blocks, uint32_t k, Layout& layout);

// Calls `visit(position)` for items [begin, end), with sums alone.
template <typename Visit>
void ForEachItem(const Layout& layout, uint64_t begin, uint64_t end,
                 const Visit& visit) {
  uint64_t coordinates[kMaxRank + 1] = {};
  Position at = layout.origin;
  uint64_t rest = begin;
  for (int d = 0; d < layout.rank && rest != 0; ++d) {
    coordinates[d] = rest % layout.axes[d].extent;
    rest /= layout.axes[d].extent;
    at.Move(layout.axes[d].step, coordinates[d]);
  }
  for (uint64_t item = begin; item < end; ++item) {
    visit(at);
    for (int d = 0; d < layout.rank; ++d) {
      const Axis& axis = layout.axes[d];
      at.Move(axis.step, 1);
      if (++coordinates[d] < axis.extent) break;
      at.Move(axis.step, 0 - axis.extent);
      coordinates[d] = 0;
    }
  }
}

// The size of a step in bytes.
constexpr uint64_t Distance(const Position& step) {
  return static_cast<int64_t>(step.out) < 0 ? 0 - step.out : step.out;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_LAYOUT_H_

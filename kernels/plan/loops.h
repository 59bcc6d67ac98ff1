// Nested loops over the elements of strided arrays, for the CPU and for CUDA.

#ifndef PHILOX_KERNELS_PLAN_LOOPS_H_
#define PHILOX_KERNELS_PLAN_LOOPS_H_

#include <cstdint>
#include <cstring>

#include "philox/block.h"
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

// Everything that moves as a loop advances; a step is a Position too. Sums
// wrap, so that a negative step is just a large one.
template <int kArrays>
struct Position {
  uint64_t out;     // An address.
  uint64_t index;   // A global index; for a list, counted from the row's start.
  uint64_t entry;   // Of the index list, or of the batch of states.
  uint64_t in_run;  // The element's number within its run.
  uint64_t in_thread;  // Its coordinate on the axis that a CUDA thread walks.
  Array<uint64_t, kArrays> arrays;  // Addresses, by argument; 0 for a scalar.

  PHILOX_FORCE_INLINE void Move(const Position& step, uint64_t times,
                                bool with_arrays = true) {
    out += step.out * times;
    index += step.index * times;
    entry += step.entry * times;
    in_run += step.in_run * times;
    in_thread += step.in_thread * times;
    if (!with_arrays) return;
    PHILOX_UNROLL
    for (int i = 0; i < kArrays; ++i) arrays[i] += step.arrays[i] * times;
  }
};

template <int kArrays>
struct Axis {
  uint64_t extent;
  Position<kArrays> step;

  // How far apart its outputs are, in bytes.
  constexpr uint64_t distance() const {
    return static_cast<int64_t>(step.out) < 0 ? 0 - step.out : step.out;
  }

  // Whether one step of `outer` is all of this axis, so that they are one loop.
  bool IsContinuedBy(const Axis& outer) const {
    Position<kArrays> whole = {};
    whole.Move(step, extent);
    return std::memcmp(&whole, &outer.step, sizeof(whole)) == 0;
  }
};

// Division by a constant as a multiply and a shift, for numerators below 2^31
// (Granlund and Montgomery, 1994). A GPU has no instruction that divides.
struct Divisor {
  uint32_t multiplier;
  uint32_t shift;

  static Divisor Of(uint64_t divisor) {
    if (divisor > uint64_t{1} << 31) return {0, 0};
    uint32_t shift = 0;
    while (uint64_t{1} << shift < divisor) ++shift;
    return {Low(((uint64_t{1} << (31 + shift)) + divisor - 1) / divisor),
            shift};
  }
  PHILOX_FORCE_INLINE uint32_t Divide(uint32_t n) const {
    return MulWide(2 * n, multiplier).high >> shift;
  }
};

// An item is one turn of the innermost loop. Items are numbered in order.
template <int kArrays>
struct Loops {
  int rank;
  Array<Divisor, kMaxRank + 1> divisors;  // By each extent; see SetDivisors.
  Axis<kArrays> axes[kMaxRank + 1];       // Innermost first.

  // Keeps axes from `first` on in order of distance, so that consecutive items
  // are close in memory. `axis` goes after its equals.
  void Insert(const Axis<kArrays>& axis, uint64_t distance, int first = 0) {
    int i = rank++;
    for (; i > first && axes[i - 1].distance() > distance; --i) {
      axes[i] = axes[i - 1];
    }
    axes[i] = axis;
  }

  uint64_t CountItems(int first, int end) const {
    uint64_t items = 1;
    for (int d = first; d < end; ++d) items *= axes[d].extent;
    return items;
  }

  // Locate needs this, once the extents are final.
  void SetDivisors() {
    for (int d = 0; d < rank; ++d) divisors[d] = Divisor::Of(axes[d].extent);
  }

  // `at`, moved to an item of axes [first, end). With uint32_t for `Item`, its
  // number must be below 2^31, as a thread block's is.
  template <typename Item>
  PHILOX_FORCE_INLINE Position<kArrays> Locate(Position<kArrays> at, Item item,
                                               int first, int end,
                                               bool with_arrays = true) const {
    PHILOX_NO_UNROLL
    for (int d = first; d < end; ++d) {
      const Axis<kArrays>& axis = axes[d];
      if (sizeof(Item) == 4 || item >> 31 == 0) {
        const uint32_t rest = divisors[d].Divide(Low(item));
        at.Move(axis.step, Low(item) - rest * Low(axis.extent), with_arrays);
        item = rest;
      } else {
        at.Move(axis.step, item % axis.extent, with_arrays);
        item = static_cast<Item>(item / axis.extent);
      }
    }
    return at;
  }

  // Calls `visit(position)` for items [begin, end) of axes [first, last). Only
  // the first takes divisions.
  template <typename Visit>
  void ForEach(Position<kArrays> at, uint64_t begin, uint64_t end, int first,
               int last, const Visit& visit) const {
    uint64_t coordinates[kMaxRank + 1] = {};
    uint64_t rest = begin;
    for (int d = first; d < last && rest != 0; ++d) {
      coordinates[d] = rest % axes[d].extent;
      rest /= axes[d].extent;
      at.Move(axes[d].step, coordinates[d]);
    }
    for (uint64_t item = begin; item < end; ++item) {
      visit(at);
      for (int d = first; d < last; ++d) {
        at.Move(axes[d].step, 1);
        if (++coordinates[d] < axes[d].extent) break;
        at.Move(axes[d].step, 0 - axes[d].extent);
        coordinates[d] = 0;
      }
    }
  }
};

// Takes the innermost loop off the end of `dimensions`: the last, merged with
// all that continue it. It has extent 1 if none is left.
template <int kArrays>
Axis<kArrays> TakeInnermost(const Axis<kArrays>* dimensions, int& count) {
  Axis<kArrays> axis = {1, {}};
  for (; count > 0; --count) {
    const Axis<kArrays>& next = dimensions[count - 1];
    if (next.extent == 1) continue;
    if (axis.extent == 1) {
      axis = next;
    } else if (axis.IsContinuedBy(next)) {
      axis.extent *= next.extent;
    } else {
      break;
    }
  }
  return axis;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_LOOPS_H_

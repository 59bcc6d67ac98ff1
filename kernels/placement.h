// Where an output lies in a larger array that no one has to hold.
//
//   philox::Window{{7, 13}, {3, 0}}                rows 3... of a 7 x 13 array
//   philox::IndexList{{ids, n}, all_particles, 3}  3 values for each of n ids
//
// A stateful op advances by the global size, so every rank stays in step.

#ifndef PHILOX_KERNELS_PLACEMENT_H_
#define PHILOX_KERNELS_PLACEMENT_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <variant>

#include "philox/kernels/view.h"

namespace philox {

// Local coordinate c is global coordinate origin + c * step.
struct Window {
  Shape global_shape;  // At most 2^63 elements.
  Shape origin = {};   // Empty means all 0.
  Shape step = {};     // Empty means all 1.
};

// Integers of 32 or 64 bits, on the same device as the output.
struct IndexSpan {
  const void* data = nullptr;
  uint64_t size = 0;
  int width = 0;  // In bytes.
  bool is_signed = false;
  int64_t stride = 0;  // In elements.

  IndexSpan() = default;

  template <typename Int>
  IndexSpan(const Int* integers, uint64_t count, int64_t step = 1)
      : data(integers),
        size(count),
        width(sizeof(Int)),
        is_signed(std::is_signed_v<Int>),
        stride(step) {
    static_assert(std::is_integral_v<Int> && sizeof(Int) >= 4);
  }

  template <typename Container,
            typename = decltype(std::data(std::declval<const Container&>()))>
  // NOLINTNEXTLINE(google-explicit-constructor)
  IndexSpan(const Container& container)
      : IndexSpan(std::data(container), std::size(container)) {}

  // Entry `i`, sign-extended, or the integer that is `offset` elements from it.
  PHILOX_DEVICE_INLINE uint64_t operator[](uint64_t i) const {
    return At(i, 0);
  }
  PHILOX_DEVICE_INLINE uint64_t At(uint64_t i, int64_t offset) const {
    const int64_t at = static_cast<int64_t>(i) * stride + offset;
    if (width == 8) return static_cast<const uint64_t*>(data)[at];
    const uint32_t entry = static_cast<const uint32_t*>(data)[at];
    return is_signed ? static_cast<uint64_t>(static_cast<int32_t>(entry))
                     : entry;
  }
};

// A position for each state of a batch: `{positions, rows}`. With
// `{positions, {rows, steps}}` each has several, and the output's second
// dimension counts them.
struct Positions : IndexSpan {
  bool has_steps = false;
  uint64_t steps = 1;
  int64_t step_stride = 0;

  using IndexSpan::IndexSpan;
  Positions() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  Positions(const IndexSpan& each) : IndexSpan(each) {}

  template <typename Int>
  Positions(const Int* integers, const Shape& shape,
            const Strides& strides = {})
      : IndexSpan(integers, 0) {
    SetShape(shape, strides);
  }

 private:
  void SetShape(const Shape& shape, const Strides& strides);
};

// Row r of the output holds row indices[r] of a global array of shape
// (global_count, values_per_index). The output is flat, or its first dimension
// counts the rows. An index outside [0, global_count) is a bad entry; see
// philox/kernels/on_invalid.h.
struct IndexList {
  IndexSpan indices;
  uint64_t global_count;
  uint64_t values_per_index = 1;
};

// By default, the output is the whole array.
using Placement = std::variant<std::monostate, Window, IndexList>;

}  // namespace philox

#endif  // PHILOX_KERNELS_PLACEMENT_H_

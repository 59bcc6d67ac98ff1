// What ops share whose every draw is a vector, which they make in place.
//
// Their steps are written for a group of threads, which has rank(), size(),
// Sync() and Reduce(value, combine). No value depends on its size.

#ifndef PHILOX_OPS_VECTOR_DRAW_H_
#define PHILOX_OPS_VECTOR_DRAW_H_

#include "philox/parameters.h"
#include "philox/portability.h"

namespace philox::internal {

// The group of a CPU, and of a header-only draw.
struct OneThread {
  PHILOX_FORCE_INLINE static uint32_t rank() { return 0; }
  PHILOX_FORCE_INLINE static uint32_t size() { return 1; }
  PHILOX_FORCE_INLINE static void Sync() {}
  template <typename T, typename Combine>
  PHILOX_FORCE_INLINE static T Reduce(T value, const Combine& /*combine*/) {
    return value;
  }
};

template <typename T>
struct StridedVector {
  T* first;
  int64_t stride;
  uint64_t size;

  PHILOX_FORCE_INLINE T& operator[](uint64_t j) const {
    return first[static_cast<int64_t>(j) * stride];
  }

  template <typename Group>
  PHILOX_FORCE_INLINE void Mark(const Group& group) const {
    for (uint64_t j = group.rank(); j < size; j += group.size()) {
      (*this)[j] = InvalidValue<T>();
    }
  }
};

}  // namespace philox::internal

#endif  // PHILOX_OPS_VECTOR_DRAW_H_

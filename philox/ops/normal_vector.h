#ifndef PHILOX_OPS_NORMAL_VECTOR_H_
#define PHILOX_OPS_NORMAL_VECTOR_H_

#include "philox/distributions/normal.h"
#include "philox/ops/vector_draw.h"

namespace philox::internal {

// Writes the standard normals from global index `first` on.
template <typename T, typename Group>
PHILOX_FORCE_INLINE void WriteNormals(const StridedVector<T>& out,
                                      const State& state, uint64_t first,
                                      Group& group) {
  constexpr int kK = kValuesPerBlock<Normal<T>>;
  const uint64_t skip = first % kK;
  for (uint64_t b = group.rank(); b * kK < skip + out.size; b += group.size()) {
    const auto normals = ValuesAt(Normal<T>{}, state, first / kK + b);
    PHILOX_UNROLL
    for (int slot = 0; slot < kK; ++slot) {
      const uint64_t j = b * kK + slot - skip;
      if (j < out.size) out[j] = normals[slot];
    }
  }
  group.Sync();
}

}  // namespace philox::internal

#endif  // PHILOX_OPS_NORMAL_VECTOR_H_

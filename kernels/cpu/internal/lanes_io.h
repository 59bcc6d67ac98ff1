// Loads and stores for a loop that is written over any Isa; see simd.h.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_LANES_IO_H_
#define PHILOX_KERNELS_CPU_INTERNAL_LANES_IO_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"

namespace philox::internal {

// The bits of consecutive Ts, widened to Lane.
template <typename Lane, typename Isa, typename T>
PHILOX_FORCE_INLINE math::Lanes<Lane, Isa> LoadBits(const T* from) {
  return math::Lanes<Lane, Isa>::Of(
      Isa::template Load<Lane>(reinterpret_cast<const UnsignedLike<T>*>(from)));
}

// 0, 1, 2 and so on.
template <typename T, typename Isa>
PHILOX_FORCE_INLINE math::Lanes<T, Isa> CountingLanes() {
  Array<T, Isa::template kLanes<T>> numbers;
  for (int i = 0; i < numbers.size(); ++i) numbers[i] = i;
  return LoadBits<T, Isa>(numbers.elements);
}

// Bit i is lane i of `mask`.
template <typename Isa, typename Mask>
PHILOX_FORCE_INLINE uint64_t BitsOf(const Mask& mask) {
  if constexpr (kIsSame<Isa, math::ScalarIsa>) {
    return mask ? 1 : 0;
  } else {
    return Isa::ToBits(mask);
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_LANES_IO_H_

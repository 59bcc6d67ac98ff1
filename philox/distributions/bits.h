#ifndef PHILOX_DISTRIBUTIONS_BITS_H_
#define PHILOX_DISTRIBUTIONS_BITS_H_

#include "philox/draw.h"

namespace philox {

// The raw words, in order, as integers of 8 to 64 bits: low part first.
template <typename T>
struct Bits {
  static_assert(static_cast<T>(2) / 4 == 0 && static_cast<T>(2) == 2,
                "Bits takes an integer type.");
  static constexpr const char* kName = "bits";
  using Value = Canonical<T>;
  using Word = internal::UnsignedLike<T>;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename U>
  PHILOX_FORCE_INLINE static U Variate(U word) {
    return word;
  }
  template <typename U>
  PHILOX_FORCE_INLINE U Shape(U word) const {
    return word;
  }
};

namespace internal {

// On a little-endian machine, such a distribution's bytes are the blocks'.
template <typename D>
inline constexpr bool kIsRawBits = false;
template <typename T>
inline constexpr bool kIsRawBits<Bits<T>> = true;

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BITS_H_

#ifndef PHILOX_DISTRIBUTIONS_BITS_H_
#define PHILOX_DISTRIBUTIONS_BITS_H_

#include "philox/draw.h"

namespace philox {
namespace internal {

template <typename Word>
struct BitsSampler {
  using Kind = Direct<Word, BitsSampler>;

  template <typename U>
  PHILOX_FORCE_INLINE static U From(U word) {
    return word;
  }
  template <typename U>
  PHILOX_FORCE_INLINE U Transform(U word) const {
    return word;
  }
};

}  // namespace internal

// The raw words, in order, as integers of 8 to 64 bits: low part first.
template <typename T>
struct Bits {
  static_assert(static_cast<T>(2) / 4 == 0 && static_cast<T>(2) == 2,
                "Bits takes an integer type.");
  static constexpr const char* kName = "bits";
  static constexpr const char* kDoc =
      "The raw random words, as integers of any width.";
  static constexpr const char* kMethod = "the words, low part first";
  static constexpr const char* kAccuracy = "exact";
  using Value = Canonical<T>;
  using DefaultValue = uint32_t;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& /*read*/) const {
    return internal::BitsSampler<WordFor<T>>{};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BITS_H_

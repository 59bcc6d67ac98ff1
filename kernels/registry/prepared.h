// Lets distributions with the same sampler share their kernels.

#ifndef PHILOX_KERNELS_REGISTRY_PREPARED_H_
#define PHILOX_KERNELS_REGISTRY_PREPARED_H_

#include <type_traits>

#include "philox/draw.h"

namespace philox::internal {

// Stands for every distribution whose sampler is S and whose values are stored
// as V. The tuned loops for scalar parameters are compiled for it, and take
// only an S.
template <typename S, typename V>
struct Prepared {
  using Value = V;
  S sampler;

  PHILOX_FORCE_INLINE S Prepare(const ReadScalar& /*read*/) const {
    return sampler;
  }
};

// Signed and unsigned integers are stored alike.
template <typename D, typename V = typename D::Value>
using PreparedOf =
    Prepared<SamplerOf<D>,
             Conditional<std::is_integral_v<V> && std::is_signed_v<V> &&
                             !kIsWholeBlock<D>,
                         UnsignedLike<V>, V>>;

// Beside arrays, the scalar parameters need not be valid, and no element uses
// their sampler.
template <typename D>
SamplerOf<D> PrepareIfValid(const D& distribution) {
  return IsValid(distribution) ? Prepare(distribution) : SamplerOf<D>{};
}

template <typename Word>
struct BitsSampler;

// On a little-endian machine, such a distribution's bytes are the blocks'.
template <typename S>
inline constexpr bool kIsBitsSampler = false;
template <typename Word>
inline constexpr bool kIsBitsSampler<BitsSampler<Word>> = true;

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_REGISTRY_PREPARED_H_

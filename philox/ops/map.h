// A map is an op whose element combines an Input with an element of a
// distribution, its Noise. Apply takes both as bits, in lanes as wide as
// RealOf<Input>, and returns the bits of a Value. IsBad(input) says whether a
// fill counts that input as a bad entry.

#ifndef PHILOX_OPS_MAP_H_
#define PHILOX_OPS_MAP_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox {
namespace internal {

template <typename Map>
PHILOX_FORCE_INLINE typename Map::Value ApplyMap(
    const Map& map, typename Map::Input input,
    typename Map::Noise::Value noise) {
  using U = math::Exact<UnsignedLike<RealOf<typename Map::Input>>>;
  using Bits = UnsignedLike<typename Map::Value>;
  const U bits =
      map.Apply(U(BitCast<UnsignedLike<typename Map::Input>>(input)), U(noise));
  return BitCast<typename Map::Value>(static_cast<Bits>(bits.raw));
}

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_OPS_MAP_H_

// The Box-Muller transform as TensorFlow and cuRAND arrange it. They round the
// angle in radians before they take its sine, so matching them takes a range
// reduction that this library's own normal does without.

#ifndef PHILOX_COMPAT_BOX_MULLER_H_
#define PHILOX_COMPAT_BOX_MULLER_H_

#include "philox/math/lanes.h"
#include "philox/math/log.h"
#include "philox/math/sincos.h"
#include "philox/portability.h"

namespace philox::internal {

// A constant to twice the precision of T.
template <typename T>
struct TwoParts {
  T high;
  T low;
};

template <typename T>
PHILOX_FORCE_INLINE constexpr TwoParts<T> QuarterTurnsPerRadian() {
  if constexpr (sizeof(T) == 4) {
    return {0x1.45f306p-1f, 0x1.b9391p-26f};
  } else {
    return {0x1.45f306dc9c883p-1, -0x1.6b01ec5417056p-55};
  }
}

// The sine and cosine of `angle`, which is at most one turn. `unit` is its unit
// in quarter turns. Errors are relative, near the zeros too.
template <typename F, typename T>
PHILOX_FORCE_INLINE Array<F, 2> SinCos(F angle, TwoParts<T> unit) {
  // A sum with this is rounded to a whole number, held in its low bits.
  constexpr T kShifter = 3 / math::Format<T>::kEpsilon / 2;
  const F shifted = Fma(angle, unit.high, kShifter);
  const F rest =
      Fma(angle, unit.low, Fma(angle, unit.high, kShifter - shifted));
  const F sin = math::SinHalfPi(rest);
  const F cos = math::CosHalfPi(rest);

  // Each quarter turn takes (sin, cos) to (cos, -sin).
  constexpr int kBit1ToSign = 8 * sizeof(T) - 2;
  const auto quarters = math::ToBits(shifted);
  const auto odd = (quarters & 1) == 1;
  return {math::FlipSign(Select(odd, cos, sin), quarters << kBit1ToSign),
          math::FlipSign(Select(odd, sin, cos), (quarters + 1) << kBit1ToSign)};
}

// r (sin, cos) of `angle`, with r = sqrt(-2 log u), for u in (0, 1).
template <typename F, typename T>
PHILOX_FORCE_INLINE Array<F, 2> PeerBoxMuller(F u, F angle, TwoParts<T> unit) {
  const F radius = Sqrt(math::Log<-2>(u));
  const Array<F, 2> direction = SinCos(angle, unit);
  return {radius * direction[0], radius * direction[1]};
}

}  // namespace philox::internal

#endif  // PHILOX_COMPAT_BOX_MULLER_H_

// Stochastic rounding of one float, for your own kernels. Fills are in
// philox/kernels/ops.h.

#ifndef PHILOX_OPS_STOCHASTIC_ROUND_H_
#define PHILOX_OPS_STOCHASTIC_ROUND_H_

#include "philox/distributions/bits.h"
#include "philox/draw.h"
#include "philox/math/lanes.h"
#include "philox/ops/map.h"
#include "philox/value_types.h"

namespace philox {
namespace internal {

template <typename H>
struct StochasticRoundMap {
  static_assert(kIsFloat16<H>, "The output must be a float16 or bfloat16.");
  using Noise = Bits<uint32_t>;
  using Input = float;
  using Value = H;

  Noise noise;

  // |x|, or 0 if it is not finite.
  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float FiniteSize(U bits) {
    const U size = bits & ~math::Format<float>::kSign;
    return math::FromBits(
        Select(size < math::Format<float>::kInfinity, size, 0));
  }

  // A finite float past H's largest has no finite neighbour above it.
  template <typename F>
  PHILOX_FORCE_INLINE static typename F::Mask IsTooLarge(F x) {
    return FiniteSize(math::ToBits(x)) > H::kLargest;
  }

  PHILOX_FORCE_INLINE static bool IsBad(float x) {
    return IsTooLarge(math::Exact<float>(x));
  }

  template <typename U>
  PHILOX_FORCE_INLINE U Apply(U input, U word) const {
    using Format = math::Format<float>;
    const U size = input & ~Format::kSign;
    const auto finite = size < Format::kInfinity;
    const auto x = AtMost(FiniteSize(input), H::kLargest);
    U bits;
    if constexpr (kIsSame<H, BFloat16>) {
      // Random bits carry into the top half with the chance that the rest is.
      bits = (math::ToBits(x) + (word >> 16)) >> 16;
    } else {
      // x in ULPs of the half, whose fraction is kept to 31 bits.
      const U binade = math::ToBits(AtLeast(x, 0x1p-14f)) & Format::kInfinity;
      const auto ulps = x * math::FromBits(((2u * 127 + 10) << 23) - binade);
      const auto whole = ulps.template ConvertTo<int32_t>();
      const auto fraction = ((ulps - math::ToFloat(whole)) * 0x1p31f)
                                .template ConvertTo<int32_t>();
      bits = (binade >> 13) - ((127 - 14) << 10) + math::ToBits(whole) +
             ((math::ToBits(fraction) + (word >> 1)) >> 31);
    }
    return Select(size > Format::kInfinity, InvalidValue<H>().bits,
                  (input >> 16 & 0x8000) | Select(finite, bits, H::kInfinity));
  }
};

}  // namespace internal

// One of the two H next to `x`, with chances that make the mean x. A finite
// value beyond H's range, which a fill refuses, becomes H's largest. It reads
// word `index` of `state`.
template <typename H>
PHILOX_FORCE_INLINE H StochasticRoundAt(float x, const State& state,
                                        uint64_t index) {
  const internal::StochasticRoundMap<Canonical<H>> map = {};
  return internal::Respell<H>(
      ApplyMap(map, x, ValueAt(map.noise, state, index)));
}

}  // namespace philox

#endif  // PHILOX_OPS_STOCHASTIC_ROUND_H_

// A token from one row of logits, for your own kernels. Fills, which have
// filters too, are in philox/kernels/ops.h.
//
// The token wins a race: it has the highest score, logit + temperature * noise,
// where the noise is Gumbel<float> by the token's number, on a state of the
// draw's own. So padding and sharding change nothing, and a small change in the
// logits seldom changes the winner.

#ifndef PHILOX_OPS_SAMPLE_H_
#define PHILOX_OPS_SAMPLE_H_

#include "philox/children.h"
#include "philox/distributions/bits.h"
#include "philox/distributions/gumbel.h"
#include "philox/draw.h"
#include "philox/math/lanes.h"
#include "philox/ops/categorical.h"

namespace philox {
namespace internal {

// A float and a token as one integer, which is larger for a larger float and,
// of equal floats, for the lower token. Both zeros are equal.
PHILOX_FORCE_INLINE uint64_t SortKey(math::Exact<float> x, uint32_t token) {
  const uint32_t bits = math::ToBits(x + 0).raw;
  return Join(~token, bits ^ ((0 - (bits >> 31)) | 0x80000000));
}
PHILOX_FORCE_INLINE math::Exact<float> FloatInKey(uint64_t key) {
  const uint32_t bits = High(key);
  return BitCast<float>(bits ^ (((bits >> 31) - 1) | 0x80000000));
}
PHILOX_FORCE_INLINE uint32_t TokenInKey(uint64_t key) { return ~Low(key); }

// These two stand for no token. The first is below the keys of all finite
// floats and above those of -inf; the second is above all.
inline constexpr uint64_t kNoKey = 0x008000007FFFFFFF;
inline constexpr uint64_t kBadKey = 0xFFFFFFFF7FFFFFFF;

// No score then overflows.
template <typename Real>
PHILOX_FORCE_INLINE Limits<Real> RaceTemperatures() {
  return {0, 1e20f, "from 0 to 1e20"};
}

// The state of draw `index`'s noise: the child that a Split would make there.
PHILOX_FORCE_INLINE State NoiseState(const State& state, uint64_t index) {
  return SplitChild(Skip(state, index), 0);
}

PHILOX_FORCE_INLINE math::Exact<float> Score(math::Exact<float> logit,
                                             math::Exact<float> temperature,
                                             uint32_t word) {
  return Fma(variates::Gumbel::From(math::Exact<uint32_t>(word)), temperature,
             logit);
}

// No noise is larger.
inline constexpr float kMostNoise = 23;

// At least the Score, with no logarithm. The noise is -log(-log u), which is
// under -log(1 - u). The word's complement is 2^32 (1 - u), and the bits of
// that as a float, over 2^23, are at most 127 plus its logarithm to base 2.
template <typename F>
PHILOX_FORCE_INLINE F ScoreBound(F logit, F temperature,
                                 typename F::Unsigned word) {
  constexpr float kLn2 = math::kLn2<float>;
  constexpr float kMargin = 0x1p-10f;  // For rounding.
  const F bits =
      math::SignedToFloat(math::ToBits(math::ToFloat(word ^ ~uint32_t{0})));
  return Fma(Fma(bits, -kLn2 * 0x1p-23f, (127 + 32) * kLn2 + kMargin),
             temperature, logit);
}

}  // namespace internal

// Draw `index` from softmax(logits / temperature), for up to kMaxCategories
// logits of float, float16 or bfloat16. A row with NaN or +inf, or with nothing
// but -inf, gives InvalidValue().
template <typename T>
PHILOX_DEVICE_INLINE int64_t SampleAt(const T* logits, uint64_t size,
                                      float temperature, const State& state,
                                      uint64_t index) {
  using internal::kNoKey;
  static_assert(sizeof(T) <= 4, "T must have 16 or 32 bits.");
  const auto heat = math::Exact<float>(temperature);
  if (size > kMaxCategories ||
      !internal::RaceTemperatures<float>().Contain(heat)) {
    return InvalidValue<int64_t>();
  }
  const State noise = internal::NoiseState(state, index);
  uint64_t best = kNoKey;
  for (uint32_t j = 0; j < size; ++j) {
    const math::Exact<float> logit = internal::RowAt(logits)[j];
    if (!(logit <= math::Format<float>::kLargest)) {
      return InvalidValue<int64_t>();
    }
    const uint64_t key = internal::SortKey(
        internal::Score(logit, heat, ValueAt(Bits<uint32_t>{}, noise, j)), j);
    best = key > best ? key : best;
  }
  return best == kNoKey ? InvalidValue<int64_t>() : internal::TokenInKey(best);
}

// The token in the largest of the `sort_keys` that Sample gave the shards of a
// vocabulary. It is INT32_MIN if the row was not valid.
PHILOX_FORCE_INLINE constexpr int32_t TokenOf(int64_t sort_key) {
  return static_cast<int32_t>(~static_cast<uint32_t>(sort_key));
}

}  // namespace philox

#endif  // PHILOX_OPS_SAMPLE_H_

// Categorical draws from one row, for your own kernels. Fills are in
// philox/kernels/ops.h.
//
// Each category's weight is rounded to an integer, the largest to 2^40 or more,
// and a draw is an unbiased integer below their exact sum. So neither the order
// of summation nor padding can change it, and a weight of 0 is never drawn.

#ifndef PHILOX_OPS_CATEGORICAL_H_
#define PHILOX_OPS_CATEGORICAL_H_

#include "philox/distributions/integers.h"
#include "philox/draw.h"
#include "philox/math/exp.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/value_types.h"

namespace philox {

// The sum of the weights then fits in 64 bits.
inline constexpr uint64_t kMaxCategories = uint64_t{1} << 23;

namespace internal {

// The first pass over a row: its largest entry, and whether all are allowed.
template <typename F>
struct RowPeak {
  F top = -math::FormatOf<F>::kLargest;
  typename F::Mask allowed = true;
  typename F::Mask any_finite = false;

  PHILOX_FORCE_INLINE void Add(F x, bool logits) {
    constexpr auto kLargest = math::FormatOf<F>::kLargest;
    allowed = allowed && x <= kLargest && (x >= 0 || logits);
    any_finite = any_finite || x >= -kLargest;
    top = Select(x > top, x, top);
  }
};

// Sums of weights, as two small integers that lanes of 32 bits can hold for
// 1000 additions. `low` is signed.
template <typename U>
struct WeightSum {
  U high = 0;
  U low = 0;

  // Adds 2^40 * fraction, rounded to an integer, for a fraction in [0, 2).
  PHILOX_FORCE_INLINE void Add(typename U::Float fraction) {
    constexpr auto kRounder = math::kRounder<typename U::Float::Element>;
    const auto whole = Fma(fraction, 0x1p20f, kRounder);
    const auto rest = Fma(fraction, 0x1p20f, kRounder - whole);
    high = high + math::IntegerIn(whole);
    low = low + math::IntegerIn(Fma(rest, 0x1p20f, kRounder));
  }

  // The total of one lane.
  template <typename Unsigned>
  PHILOX_FORCE_INLINE static uint64_t Total(Unsigned high, Unsigned low) {
    return (uint64_t{high} << 20) + static_cast<SignedLike<Unsigned>>(low);
  }
};

// Turns a row's entries into fractions of its largest weight.
template <typename Real>
struct RowScale {
  using X = math::Exact<Real>;
  using Format = math::Format<Real>;
  bool valid, logits;
  X top, factor, second_factor;

  PHILOX_FORCE_INLINE static Limits<Real> Temperatures() {
    return {0, 1e30f, "from 0 to 1e30"};
  }

  PHILOX_FORCE_INLINE static RowScale For(const RowPeak<X>& peak, bool logits,
                                          Real temperature) {
    const X top = peak.top;
    if (logits) {
      // Temperature 0 leaves only the largest logits.
      return {peak.allowed && peak.any_finite &&
                  Temperatures().Contain(X(temperature)),
              true, top, AtMost(1 / Abs(X(temperature)), Format::kLargest), 0};
    }
    // Powers of two, so that weights keep their exact ratios.
    const X coarse = top < 0x1p-60f ? 0x1p64f : top > 0x1p60f ? 0x1p-64f : 1;
    const auto binade = math::ToBits(top * coarse) & Format::kInfinity;
    return {peak.allowed && top > 0, false, top, coarse,
            math::FromBits(2 * Format::kOne - binade)};
  }

  template <typename F>
  PHILOX_FORCE_INLINE F Fraction(F x) const {
    return logits ? math::ExpOfNegative((x - top) * factor)
                  : x * factor * second_factor;
  }

  PHILOX_FORCE_INLINE uint64_t Weight(X x) const {
    WeightSum<typename X::Unsigned> sum;
    sum.Add(Fraction(x));
    return sum.Total(sum.high.raw, sum.low.raw);
  }
};

// A row in memory.
template <typename T>
struct CategoryRow {
  using Real = RealOf<T>;
  const T* entries;
  int64_t stride;

  PHILOX_FORCE_INLINE math::Exact<Real> operator[](uint32_t j) const {
    return static_cast<Real>(entries[j * stride]);
  }

  // The first category from `j` on at which the running sum passes `target`.
  PHILOX_FORCE_INLINE uint32_t Find(const RowScale<Real>& scale, uint32_t j,
                                    uint64_t target) const {
    for (uint64_t sum = 0;; ++j) {
      sum += scale.Weight((*this)[j]);
      if (sum > target) return j;
    }
  }
};

PHILOX_FORCE_INLINE uint64_t CategoricalTarget(uint64_t total,
                                               const State& state,
                                               uint64_t index) {
  return ValueAt(Integers<uint64_t>{0, total}, state, index);
}

template <typename T>
PHILOX_FORCE_INLINE int64_t DrawCategory(const CategoryRow<T>& row,
                                         uint64_t size, bool logits,
                                         RealOf<T> temperature,
                                         const State& state, uint64_t index) {
  if (size > kMaxCategories) return InvalidValue<int64_t>();
  RowPeak<math::Exact<RealOf<T>>> peak;
  for (uint32_t j = 0; j < size; ++j) peak.Add(row[j], logits);
  const auto scale = RowScale<RealOf<T>>::For(peak, logits, temperature);
  if (!scale.valid) return InvalidValue<int64_t>();
  uint64_t total = 0;
  for (uint32_t j = 0; j < size; ++j) total += scale.Weight(row[j]);
  return row.Find(scale, 0, CategoricalTarget(total, state, index));
}

template <typename T>
PHILOX_FORCE_INLINE CategoryRow<Canonical<T>> RowAt(const T* entries) {
  return {reinterpret_cast<const Canonical<T>*>(entries), 1};
}

}  // namespace internal

// Draw `index` from softmax(logits / temperature). A row with NaN or +inf, or
// with nothing but -inf, gives InvalidValue().
template <typename T>
PHILOX_DEVICE_INLINE int64_t CategoryFromLogitsAt(const T* logits,
                                                  uint64_t size,
                                                  RealOf<T> temperature,
                                                  const State& state,
                                                  uint64_t index) {
  return DrawCategory(internal::RowAt(logits), size, true, temperature, state,
                      index);
}

// Draw `index` in proportion to `weights`, which need not sum to 1. A row with
// an entry that is negative or not finite, or with only zeros, gives
// InvalidValue().
template <typename T>
PHILOX_DEVICE_INLINE int64_t CategoryFromWeightsAt(const T* weights,
                                                   uint64_t size,
                                                   const State& state,
                                                   uint64_t index) {
  return DrawCategory(internal::RowAt(weights), size, false, 1, state, index);
}

}  // namespace philox

#endif  // PHILOX_OPS_CATEGORICAL_H_

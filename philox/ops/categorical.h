// Categorical draws from one row, for your own kernels. Fills are in
// philox/kernels/ops.h.
//
// Each category's weight is rounded to an integer, the largest to 2^40 or more,
// and a draw is an unbiased integer below their exact sum. So neither the order
// of summation nor padding can change it, and a weight of 0 is never drawn.

#ifndef PHILOX_OPS_CATEGORICAL_H_
#define PHILOX_OPS_CATEGORICAL_H_

#include "philox/distributions/integer_sampler.h"
#include "philox/draw.h"
#include "philox/math/exp.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/value_types.h"

namespace philox {

// The sum of the weights then fits in 64 bits.
inline constexpr uint64_t kMaxCategories = uint64_t{1} << 23;

namespace internal {

// An entry that is never drawn. Nothing lower is allowed, so it also pads a
// row.
template <typename F>
PHILOX_FORCE_INLINE F LowestEntry(bool logits) {
  return logits ? -math::Infinity<F>() : 0;
}

// One step of the first pass over a row, which finds its largest entry. An
// entry that is NaN or below `lowest` makes that infinite, and so the row not
// valid.
template <typename F>
PHILOX_FORCE_INLINE F RaisePeak(F peak, F entry, F lowest) {
  return AtLeast(peak, Select(entry >= lowest, entry, math::Infinity<F>()));
}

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

  PHILOX_FORCE_INLINE void Add(const WeightSum& other) {
    high = high + other.high;
    low = low + other.low;
  }

  // The total of one lane.
  template <typename Unsigned>
  PHILOX_FORCE_INLINE static uint64_t Total(Unsigned high, Unsigned low) {
    return (uint64_t{high} << 20) + static_cast<SignedLike<Unsigned>>(low);
  }
};

template <typename Real>
PHILOX_FORCE_INLINE Limits<Real> Temperatures() {
  return {0, 1e30f, "from 0 to 1e30"};
}

// Turns a row's entries into fractions of its largest weight. X has a lane for
// each row.
template <typename X>
struct RowScale {
  using Format = math::FormatOf<X>;

  typename X::Mask valid;
  bool logits;
  X peak, factor, second_factor;

  PHILOX_FORCE_INLINE static RowScale For(X peak, bool logits, X temperature) {
    const auto finite = Abs(peak) <= Format::kLargest;
    if (logits) {
      // Temperature 0 leaves only the largest logits.
      return {
          finite && Temperatures<typename X::Element>().Contain(temperature),
          true, peak, AtMost(1 / Abs(temperature), Format::kLargest), 0};
    }
    // Two powers of two bring the peak into [1, 2), so that weights keep their
    // exact ratios. One alone could be past the range of the type.
    const X coarse = Select(peak < 0x1p-60f, X(0x1p64f),
                            Select(peak > 0x1p60f, X(0x1p-64f), 1));
    const auto exponent = math::ToBits(peak * coarse) & Format::kInfinity;
    return {finite && peak > 0, false, peak, coarse,
            math::FromBits(2 * Format::kOne - exponent)};
  }

  template <typename F>
  PHILOX_FORCE_INLINE F Fraction(F x) const {
    return logits ? math::ExpOfNegative((x - peak) * factor)
                  : x * factor * second_factor;
  }

  PHILOX_FORCE_INLINE uint64_t Weight(X x) const {
    return WeightOf(Fraction(x));
  }

  PHILOX_FORCE_INLINE static uint64_t WeightOf(X fraction) {
    WeightSum<typename X::Unsigned> sum;
    sum.Add(fraction);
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

  // The first category from `j` on at which the running sum passes `threshold`.
  PHILOX_FORCE_INLINE uint32_t Find(const RowScale<math::Exact<Real>>& scale,
                                    uint32_t j, uint64_t threshold) const {
    for (uint64_t sum = 0;; ++j) {
      sum += scale.Weight((*this)[j]);
      if (sum > threshold) return j;
    }
  }
};

// Integers<uint64_t>{0, total}, for one draw: it seldom needs to divide.
struct IntegerBelow {
  using Value = uint64_t;
  uint64_t total;

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& /*read*/) const {
    return IntegerSampler<math::Exact<uint64_t>, 2, /*kLazy=*/true>::For(
        0, total - 1);
  }
};

// Draw `index` picks the first category whose running sum is above this.
PHILOX_FORCE_INLINE uint64_t CategoricalThreshold(uint64_t total,
                                                  const State& state,
                                                  uint64_t index) {
  return ValueAt(IntegerBelow{total}, state, index);
}

template <typename T>
PHILOX_FORCE_INLINE int64_t DrawCategory(const CategoryRow<T>& row,
                                         uint64_t size, bool logits,
                                         RealOf<T> temperature,
                                         const State& state, uint64_t index) {
  using X = math::Exact<RealOf<T>>;
  if (size > kMaxCategories) return InvalidValue<int64_t>();
  const X lowest = LowestEntry<X>(logits);
  X peak = lowest;
  for (uint32_t j = 0; j < size; ++j) peak = RaisePeak(peak, row[j], lowest);
  const auto scale = RowScale<X>::For(peak, logits, temperature);
  if (!scale.valid) return InvalidValue<int64_t>();
  uint64_t total = 0;
  for (uint32_t j = 0; j < size; ++j) total += scale.Weight(row[j]);
  return row.Find(scale, 0, CategoricalThreshold(total, state, index));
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

// Unbiased integers, as in Lemire, "Fast random integer generation in an
// interval" (2019).

#ifndef PHILOX_DISTRIBUTIONS_INTEGER_SAMPLER_H_
#define PHILOX_DISTRIBUTIONS_INTEGER_SAMPLER_H_

#include "philox/block.h"
#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/sampler.h"

namespace philox::internal {

// Random bits times the range is a number whose high half is the value and
// whose low half is a fraction. Rejecting the lowest 2^bits mod range fractions
// makes every value as likely. A range above 2^32 takes two words.
//
// That remainder takes a division, but it is at most `span`. So a sampler that
// makes only a few values is lazy: it divides only if a fraction is that small.
template <typename X, int kMaxWords, bool kLazy = !X::kIsScalar>
struct IntegerSampler {
  using Kind = Retrying<uint32_t, kMaxWords, FirstTry::kAttempt, uint64_t>;
  static constexpr uint64_t kHalf = 0xFFFFFFFF;

  X low;
  X span;       // The range less one, which always fits.
  X threshold;  // The remainder, or 0 if kLazy.

  PHILOX_FORCE_INLINE static IntegerSampler For(X low, X span) {
    IntegerSampler sampler = {low, span, 0};
    if constexpr (!kLazy) sampler.threshold = sampler.Remainder();
    return sampler;
  }

  PHILOX_FORCE_INLINE int words() const {
    return kMaxWords == 2 && X::Any(IsWide()) ? 2 : 1;
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(
      const AttemptWords<U, kMaxWords>& w) const {
    if constexpr (kMaxWords == 2) {
      if (words() == 2) {
        Product<U> product = TimesRange(w[0], w[1]);
        if constexpr (!X::kIsScalar) {
          const Product<U> narrow = TimesRange(w[0]);
          product = {Select(IsWide(), product.low, narrow.low),
                     Select(IsWide(), product.high, narrow.high)};
        }
        return Judge(product, threshold);
      }
    }
    // The mask tells a GPU that the comparison needs only 32 bits.
    return Judge(TimesRange(w[0]), threshold & kHalf);
  }

 private:
  PHILOX_FORCE_INLINE typename X::Mask IsWide() const { return span > kHalf; }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Judge(const Product<U>& product, X least) const {
    if (kLazy && U::Any(product.low < span)) least = Remainder();
    return {product.high + low, product.low >= least};
  }

  // 2^bits mod range, which is (2^bits - range) mod range.
  PHILOX_FORCE_INLINE X Remainder() const {
    const X rest =
        span ^
        (kMaxWords == 2 ? Select(IsWide(), X(~uint64_t{0}), kHalf) : kHalf);
    return rest % Select(rest == 0, 1, span + 1);
  }

  template <typename U>
  PHILOX_FORCE_INLINE Product<U> TimesRange(U word) const {
    const U product = MulLowHalves(word, span) + word;
    return {product & kHalf, product >> 32};
  }

  // (upper : lower) * span + (upper : lower) by long multiplication. No sum
  // overflows.
  template <typename U>
  PHILOX_FORCE_INLINE Product<U> TimesRange(U upper, U lower) const {
    const U first = MulLowHalves(lower, span) + lower;
    const U second = MulLowHalves(upper, span) + upper + (first >> 32);
    const U third = MulLowHalves(lower, span >> 32) + (second & kHalf);
    return {third << 32 | (first & kHalf),
            MulLowHalves(upper, span >> 32) + (second >> 32) + (third >> 32)};
  }
};

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_INTEGER_SAMPLER_H_

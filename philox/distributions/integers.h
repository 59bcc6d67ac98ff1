#ifndef PHILOX_DISTRIBUTIONS_INTEGERS_H_
#define PHILOX_DISTRIBUTIONS_INTEGERS_H_

#include "philox/draw.h"

namespace philox {

// Integers in [low, high), or [low, high] with `endpoint`, with no bias. Values
// depend on the range, and not on T, which has 8 to 64 bits.
//
// The method is Lemire's, "Fast random integer generation in an interval"
// (2019): the high half of word * range, unless the low half is among the
// 2^bits mod range that would make some values likelier.
template <typename T>
struct Integers {
  static_assert(static_cast<T>(2) / 4 == 0 && static_cast<T>(2) == 2,
                "Integers takes an integer type.");
  static constexpr const char* kName = "integers";
  using Value = Canonical<T>;
  // Wide enough for one past the largest T, where a type is.
  using Bound = internal::Conditional<sizeof(T) == 8, Value, int64_t>;

  Bound low = 0;
  Bound high = 2;
  bool endpoint = false;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("low", low, NoLimits());
    visit("high", high, NoLimits());
    visit("endpoint", endpoint, NoLimits());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    const auto open = read(endpoint) == 0;
    require(read(low) < read(high) || !open, "low must be below high");
    require(read(low) <= read(high), "low must be at most high");
    if constexpr (sizeof(T) < 8) {
      constexpr Bound kValues = Bound{1} << 8 * sizeof(T);
      constexpr Bound kFirst = static_cast<T>(-1) < T{1} ? -kValues / 2 : 0;
      constexpr Bound kEnd = kFirst + kValues;
      require(read(low) >= kFirst &&
                  (read(high) < kEnd || (open && read(high) == kEnd)),
              "the output type must hold every value from low to high");
    }
  }

  struct Sampler {
    using Word = uint32_t;
    using Lane = uint64_t;
    static constexpr int kMaxWords = sizeof(T) == 8 ? 2 : 1;
    uint64_t low;
    uint64_t span;  // The range less one, which always fits.
    uint64_t threshold;

    PHILOX_FORCE_INLINE int words() const {
      return kMaxWords == 2 && span >> 32 != 0 ? 2 : 1;
    }

    template <typename U>
    PHILOX_FORCE_INLINE Trial<U> Attempt(
        const AttemptWords<U, kMaxWords>& w) const {
      constexpr uint64_t kHalf = 0xFFFFFFFF;
      if constexpr (kMaxWords == 2) {
        if (words() == 2) {
          // (w0 : w1) * span + (w0 : w1) by long multiplication. No sum
          // overflows.
          const U first = MulLowHalves(w[1], span) + w[1];
          const U second = MulLowHalves(w[0], span) + w[0] + (first >> 32);
          const U third = MulLowHalves(w[1], span >> 32) + (second & kHalf);
          const U top =
              MulLowHalves(w[0], span >> 32) + (second >> 32) + (third >> 32);
          return {top + low, (third << 32 | (first & kHalf)) >= threshold};
        }
      }
      const U product = MulLowHalves(w[0], span) + w[0];
      return {(product >> 32) + low, (product & kHalf) >= (threshold & kHalf)};
    }
  };

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    const auto first = static_cast<uint64_t>(low);
    const uint64_t span =
        static_cast<uint64_t>(high) - first - (endpoint ? 0 : 1);
    const bool wide = sizeof(T) == 8 && span >> 32 != 0;
    return {first, span, wide ? Excess(span) : Excess(internal::Low(span))};
  }

 private:
  // 2^bits mod (span + 1).
  template <typename Unsigned>
  PHILOX_FORCE_INLINE static Unsigned Excess(Unsigned span) {
    return ~span == 0 ? 0 : ~span % (span + 1);
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_INTEGERS_H_

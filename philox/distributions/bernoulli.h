#ifndef PHILOX_DISTRIBUTIONS_BERNOULLI_H_
#define PHILOX_DISTRIBUTIONS_BERNOULLI_H_

#include "philox/draw.h"

namespace philox {
namespace internal {

// A slot's 16 bits are the first digit of a uniform in base 2^16, which is
// compared with the digits of p. Only a tie needs the next digit.
template <typename X>
struct BernoulliSampler {
  // A vector of digits must have as many lanes as a vector of doubles.
  using Lane = Conditional<X::kMixesWidths, uint32_t, uint64_t>;
  using Digit = typename X::template With<Lane>;
  using Kind = Retrying<uint16_t, 1, FirstTry::kAttempt, Lane>;

  X p;
  Digit first_digit;  // 2^16 if p is 1.

  PHILOX_FORCE_INLINE static BernoulliSampler For(X p) {
    // Adding 16 to the exponent gives p 2^16, or else a number far below 1.
    const X scaled = math::FromBits(math::ToBits(p) + (uint64_t{16} << 52));
    return {p,
            scaled.template ConvertTo<SignedLike<Lane>>().template As<Lane>()};
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 1>& w) const {
    Digit digit = first_digit;
    if constexpr (X::kIsScalar) {
      if (w.attempt != 0) digit = LaterDigit(p.raw, w.attempt);
    }
    // The difference's top bit says whether the word is the lower.
    return {(w[0] - digit) >> (8 * sizeof(Lane) - 1), w[0] != digit};
  }

 private:
  // floor(p 2^(16 (place + 1))) mod 2^16, from p = significand / 2^shift.
  PHILOX_FORCE_INLINE static uint32_t LaterDigit(double p, int place) {
    using Format = math::Format<double>;
    const uint64_t bits = BitCast<uint64_t>(p) & ~Format::kSign;
    const int exponent = static_cast<int>(bits >> Format::kFractionBits);
    const uint64_t significand =
        exponent == 0 ? bits
                      : (bits & Format::kFraction) + Format::kFraction + 1;
    const int shift = exponent == 0 ? 1074 : 1075 - exponent;
    const int right = shift - 16 * (place + 1);
    if (right >= 64 || right <= -16) return 0;
    return (right >= 0 ? significand >> right : significand << -right) & 0xFFFF;
  }
};

}  // namespace internal

// True with probability exactly `p`, however small. A fill refuses a `p`
// outside [0, 1]. A header-only draw cannot, so there it saturates: a
// Metropolis step may be written Bernoulli{exp(-change / temperature)}(engine).
struct Bernoulli {
  static constexpr const char* kName = "bernoulli";
  static constexpr const char* kDoc =
      "True with probability exactly `p`, however small.";
  static constexpr const char* kMethod = "16 bits, and more on a tie";
  static constexpr const char* kAccuracy = "exact for any double";
  using Value = bool;

  double p = 0.5;

  PHILOX_FORCE_INLINE bool operator()(Engine& engine) const;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("p", p, Probability());
  }
  PHILOX_FORCE_INLINE Bernoulli Saturated() const {
    return {p > 1 ? 1 : p < 0 ? 0 : p};
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return internal::BernoulliSampler<decltype(read(p))>::For(read(p));
  }
};

PHILOX_FORCE_INLINE bool Bernoulli::operator()(Engine& engine) const {
  return Draw(*this, engine);
}

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BERNOULLI_H_

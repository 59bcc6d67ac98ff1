#ifndef PHILOX_DISTRIBUTIONS_BERNOULLI_H_
#define PHILOX_DISTRIBUTIONS_BERNOULLI_H_

#include "philox/draw.h"

namespace philox {

// True with probability exactly `p`, however small. A fill refuses a `p`
// outside [0, 1]. A header-only draw cannot, so there it saturates: a
// Metropolis step may be written Bernoulli{exp(-change / temperature)}(engine).
//
// A slot has 16 bits. They are the first digit of a uniform in base 2^16, which
// is compared with p's digits; only a tie needs the next one.
struct Bernoulli {
  static constexpr const char* kName = "bernoulli";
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

  struct Sampler {
    using Word = uint16_t;
    using Lane = uint32_t;
    static constexpr int kMaxWords = 1;
    // p is significand / 2^shift.
    uint64_t significand;
    int shift;
    uint32_t first_digit;  // 2^16 if p is 1.

    PHILOX_FORCE_INLINE int words() const { return 1; }

    // The low bits of floor(p * 2^(16 count)).
    PHILOX_FORCE_INLINE uint32_t Digits(int count) const {
      const int right = shift - 16 * count;
      if (right >= 64 || right <= -16) return 0;
      return internal::Low(right >= 0 ? significand >> right
                                      : significand << -right);
    }

    template <typename U>
    PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 1>& w) const {
      const uint32_t digit =
          w.attempt == 0 ? first_digit : Digits(w.attempt + 1) & 0xFFFF;
      return {(w[0] - digit) >> 31, w[0] != digit};
    }
  };

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    using Format = math::Format<double>;
    const uint64_t bits = internal::BitCast<uint64_t>(p) & ~Format::kSign;
    const int exponent = static_cast<int>(bits >> Format::kFractionBits);
    Sampler sampler = {bits, 1074, 0};
    if (exponent != 0) {
      sampler = {(bits & Format::kFraction) + Format::kFraction + 1,
                 1075 - exponent, 0};
    }
    sampler.first_digit = sampler.Digits(1);
    return sampler;
  }
};

PHILOX_FORCE_INLINE bool Bernoulli::operator()(Engine& engine) const {
  return Draw(*this, engine);
}

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BERNOULLI_H_

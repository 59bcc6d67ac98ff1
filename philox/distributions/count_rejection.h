#ifndef PHILOX_DISTRIBUTIONS_COUNT_REJECTION_H_
#define PHILOX_DISTRIBUTIONS_COUNT_REJECTION_H_

#include "philox/math/coefficients.h"
#include "philox/math/lanes.h"
#include "philox/math/log.h"
#include "philox/math/polynomial.h"
#include "philox/math/unit_interval.h"
#include "philox/sampler.h"

namespace philox {
namespace internal {

// Transformed rejection for a binomial with p <= 1/2, or its Poisson limit,
// with a mean of kInversionMean or more. The hat is that of Hormann, "The
// generation of binomial random variates" (1993), raised by a tested margin.
//
// Probabilities take the saddle-point form of Loader, "Fast and accurate
// computation of binomial probabilities" (2000), in which no large terms
// cancel. It is applied to one more success and one more failure, so neither is
// 0.
template <bool kBinomial>
struct CountRejection {
  using X = math::Exact<double>;
  // The mean is base + fraction. A proposal is an offset from base, since near
  // 2^53 a double could not hold the fraction too.
  X base, fraction;
  X room;        // The largest offset.
  X excess;      // (successes + 1) - (n + 2) p, less the offset.
  X a, b;        // The hat's shape.
  X height;      // Its height, over the constant factors of the probability.
  X stirling_n;  // Their logarithmic part.
  X squeeze;     // Near the middle, any v below this is accepted.

  // For Poisson, `n` is the mean and `p` is not used.
  PHILOX_FORCE_INLINE static CountRejection For(X n, X p) {
    CountRejection r;
    const X mean = kBinomial ? n * p : n;
    const X q = kBinomial ? 1 - p : 1;
    r.base = mean + 0x1p52 - 0x1p52;
    r.fraction = kBinomial ? Fma(n, p, -r.base) : mean - r.base;
    r.room = kBinomial ? n - r.base : 0x1p50;
    r.excess = (kBinomial ? q - p : 1) - r.fraction;
    r.b = Fma(Sqrt(mean * q), 2.53, 1.15);
    r.a = Fma(r.b, 0.0248, kBinomial ? Fma(p, 0.01, -0.0873) : -0.0873);
    const X inverse_b = 1 / r.b;
    r.height = Fma(inverse_b, 5.3, 2.84) *
               (kBinomial ? Sqrt(n + 2) * (n + 1) * p * q : mean);
    r.stirling_n = kBinomial ? Stirling(1 / (n + 2)) : 0;
    r.squeeze = Fma(inverse_b, -4.4, 0.915);
    return r;
  }

  template <typename F>
  PHILOX_FORCE_INLINE static F Stirling(F inverse) {
    return math::Polynomial<math::StirlingFit>(inverse - 0.5);
  }

  // The logarithm of the probability's factor for `count` outcomes of one kind,
  // which is `surplus` more than expected.
  template <typename F>
  PHILOX_FORCE_INLINE static F LogFactor(F count, F surplus) {
    const F inverse = 1 / count;
    const F shortfall = AtLeast(-surplus * inverse, 0x1p-53 - 1);
    return Fma(count, math::Log1pMinusX(shortfall), -Stirling(inverse));
  }

  // The logarithm of the chance that `offset` is accepted when proposed from a
  // uniform that is 1 / `inverse_gap` from the nearer end of its range.
  // Multiplying that chance by 1 / `v` saves the caller a logarithm.
  template <typename F>
  PHILOX_FORCE_INLINE F LogChance(F offset, F inverse_gap, F v = 1) const {
    const F surplus = offset + excess;
    F counts = offset + base + 1;
    F sum = LogFactor(counts, surplus);
    if constexpr (kBinomial) {
      const F failures = room - offset + 1;
      sum = sum + LogFactor(failures, -surplus) + stirling_n;
      counts = counts * failures;
    }
    const F ratio = Fma(inverse_gap * inverse_gap, a, b) / (v * height);
    return Fma(math::Log(ratio * ratio * counts), 0.5, sum);
  }

  // Not yet rounded, for u in (-1/2, 1/2).
  template <typename F>
  PHILOX_FORCE_INLINE F Offset(F u, F inverse_gap) const {
    return Fma(Fma(inverse_gap, a + a, b), u, fraction);
  }

  // The three words make a u of 52 bits and a v of 44.
  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 3>& w) const {
    using F = typename U::Float;
    constexpr double kRounder = math::kRounder<double>;
    const F u = math::UnitOpen(w[0] << 32 | w[1]) - 0.5;
    const F v = math::UnitOpen(w[2] << 32 | (w[1] & 0xFFF) << 20 | 1 << 19);
    const F inverse_gap = 1 / (0.5 - Abs(u));
    const F rounded =
        AtLeast(AtMost(Offset(u, inverse_gap), 0x1p50), -0x1p50) + kRounder;
    const F offset = rounded - kRounder;
    auto accepted = Abs(u) <= 0.43 && v <= squeeze;
    if (F::Any(!accepted)) {
      const auto possible = offset >= -base && offset <= room;
      accepted = accepted || (possible && LogChance(Select(possible, offset, 0),
                                                    inverse_gap, v) >= 0);
    }
    return {math::IntegerIn(rounded) + base.ConvertTo<int64_t>().As<uint64_t>(),
            accepted};
  }
};

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_COUNT_REJECTION_H_

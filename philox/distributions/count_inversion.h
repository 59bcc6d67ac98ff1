#ifndef PHILOX_DISTRIBUTIONS_COUNT_INVERSION_H_
#define PHILOX_DISTRIBUTIONS_COUNT_INVERSION_H_

#include "philox/math/lanes.h"
#include "philox/math/polynomial.h"
#include "philox/sampler.h"

namespace philox {
namespace internal {

// Counts with a smaller mean are drawn by inversion.
inline constexpr double kInversionMean = 24;

struct Reciprocals {
  static constexpr int kCount = 96;

  // Entry k is 1 / (k + 1).
  PHILOX_FORCE_INLINE static constexpr Array<double, kCount> Double() {
    Array<double, kCount> table = {};
    for (int k = 0; k < kCount; ++k) table[k] = 1.0 / (k + 1);
    return table;
  }
};

// Walks up the distribution function of a count whose probabilities follow
// P(k + 1) = P(k) (a - b k) / (k + 1), as Poisson's and the binomial's do.
struct CountInversion {
  using X = math::Exact<double>;
  X probability, cumulative;  // Of k, and of all counts up to k.
  X a, b;                     // With a already lowered by b k.
  int k, last;

  PHILOX_FORCE_INLINE static CountInversion Start(X of_zero, X a, X b, X most) {
    return {
        of_zero, of_zero,
        a,       b,
        0,       AtMost(most, Reciprocals::kCount).ConvertTo<int32_t>().raw};
  }

  // Once the rest is too small for a double to tell from 1, k takes all of it.
  PHILOX_FORCE_INLINE bool AtEnd() const {
    return k == last || probability < 0x1p-58;
  }
  PHILOX_FORCE_INLINE void Step() {
    probability = probability * (a * math::Doubles<Reciprocals>()[k++]);
    cumulative = cumulative + probability;
    a = a - b;
  }

  // The first attempt has 32 bits of the uniform, and fails only if a step of
  // the distribution function lies inside their cell. The second adds 21 more.
  template <typename U, int kMaxWords>
  PHILOX_FORCE_INLINE Trial<U> Attempt(
      const AttemptWords<U, kMaxWords>& w) const {
    using F = typename U::Float;
    const F u =
        w.attempt == 0
            ? math::FromBits(w.first << 20 | math::Format<double>::kOne) - 1
            : math::UnitBelowOne(w.first << 32 | w[0]);
    CountInversion walk = *this;
    U count = 0;
    F edge = cumulative;
    for (auto beyond = edge <= u; F::Any(beyond) && !walk.AtEnd();
         beyond = edge <= u) {
      walk.Step();
      count = Select(beyond, U(walk.k), count);
      edge = Select(beyond, F(walk.cumulative), edge);
    }
    return {count, edge >= u + 0x1p-32 || w.attempt != 0};
  }
};

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_COUNT_INVERSION_H_

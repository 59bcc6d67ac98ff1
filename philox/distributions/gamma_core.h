#ifndef PHILOX_DISTRIBUTIONS_GAMMA_CORE_H_
#define PHILOX_DISTRIBUTIONS_GAMMA_CORE_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/exp.h"
#include "philox/math/log.h"

namespace philox {
namespace internal {

// Marsaglia and Tsang, "A simple method for generating gamma variables" (2000):
// d (1 + y)^3, where y = z / sqrt(9 d) and d = shape - 1/3. A shape below 1 is
// boosted by 1, and the result shrunk by exp(-E / shape) for an exponential E.
template <typename X>
struct GammaCore {
  using T = typename X::Element;
  X d, c;
  // -1 / shape if boosted, or else 0. It is -inf for a shape of 0, or one so
  // small that every value would underflow anyway.
  X shrink_rate;
  bool boosted;  // In any lane.

  PHILOX_FORCE_INLINE static GammaCore For(X shape) {
    const X d = shape + Select(shape < 1, X(T{2} / 3), T{-1} / 3);
    GammaCore core = {d, 1 / Sqrt(d * 9), 0, X::Any(shape < 1)};
    if (core.boosted) core.shrink_rate = Select(shape < 1, -1 / Abs(shape), 0);
    return core;
  }

  // The proposal y. One of -1 or less is always rejected, but Cost takes its
  // logarithm, so an exact attempt holds it just above -1.
  template <bool kFast, typename F>
  PHILOX_FORCE_INLINE F Propose(F z) const {
    return kFast ? z * c : AtLeast(z * c, math::Format<T>::kEpsilon / 2 - 1);
  }

  // A proposal is accepted if an exponential variate is above its cost.
  //
  // The paper's cost, -z^2 / 2 - d (1 - v + log v) with v = (1 + y)^3, cancels
  // badly for large d. It equals -3 d (log(1 + y) - y + y^2 / 2 - y^3 / 3).
  template <typename F>
  PHILOX_FORCE_INLINE F Cost(F y) const {
    return Fma(y * y, Fma(y, T{-1} / 3, 0.5f), math::Log1pMinusX(y)) * (d * -3);
  }

  // By the logarithm's series, Cost(y) < RoughCost(y) / min(1 + y, 1).
  template <typename F>
  PHILOX_FORCE_INLINE F RoughCost(F y) const {
    return y * y * (y * y) * (d * 0.75f);
  }

  // The squeeze: true only if the exponential variate of `word` is above the
  // cost, since -log u > 1 - u. The margin covers the rounding of the real
  // test.
  template <typename F>
  PHILOX_FORCE_INLINE static auto Clears(typename F::Unsigned word,
                                         F rough_cost, F y) {
    constexpr T kOne = 1 - 2048 * math::Format<T>::kEpsilon;
    return (kOne - math::UnitOpen(word)) * AtMost(y + 1, 1) > rough_cost;
  }

  // Proposes a y from the first word, and tests it with the second.
  template <typename U, int kMaxWords, bool kFast>
  PHILOX_FORCE_INLINE Trial<typename U::Float> Try(
      const AttemptWords<U, kMaxWords, kFast>& w) const {
    const auto [z, central] = variates::TryNormal<kFast>(w[0]);
    const auto y = Propose<kFast>(z);
    if constexpr (kFast) {
      return {y, Clears(w[1], RoughCost(y), y) && central};
    } else {
      return {y, variates::Exponential::From(w[1]) > Cost(y)};
    }
  }

  // d (1 + y)^3, which is positive, to 3 ULP.
  template <typename F>
  PHILOX_FORCE_INLINE F Cube(F y) const {
    const F base = y + 1;
    return base * base * (base * d);
  }

  // The same, but able to give every float, of which rounding 1 + y skips most.
  // It expands the cube instead, except near y = -1, where that would cancel.
  template <typename F>
  PHILOX_FORCE_INLINE F ValueOf(F y) const {
    return Select(y > -0.25f, Fma(y * Fma(y, y + 3, 3), d, d), Cube(y));
  }

  // The logarithm of the shrinking factor; 0 unless boosted.
  template <typename U>
  PHILOX_FORCE_INLINE typename U::Float LogShrink(U word) const {
    if (!boosted) return 0;
    return variates::FineExponential::From(word) * shrink_rate;
  }
};

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_GAMMA_CORE_H_

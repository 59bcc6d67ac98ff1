// The sampler of Hypergeometric.
//
// Items are good or bad, and taken or left. Any one cell of that table of four
// gives the others, so the sampler draws the cell of the rarer kind in the
// smaller part. Its two margins, `few` and `many`, are at most half of all.

#ifndef PHILOX_DISTRIBUTIONS_HYPERGEOMETRIC_SAMPLER_H_
#define PHILOX_DISTRIBUTIONS_HYPERGEOMETRIC_SAMPLER_H_

#include "philox/draw.h"
#include "philox/math/exp.h"
#include "philox/math/factorial.h"
#include "philox/math/log.h"
#include "philox/math/unit_interval.h"

namespace philox::internal {

// For a small mean: takes P(0), P(1), ... off a uniform until none is left.
template <typename X>
struct HypergeometricWalk {
  static constexpr double kMeanBelow = 24;
  static constexpr int kLongest = 96;  // Under 10^-27 of the mass lies beyond.
  X few, many;
  X rest;  // One more than the opposite cell, when this one is 0.
  X of_zero, scale;

  PHILOX_FORCE_INLINE static HypergeometricWalk For(X few, X many, X rest) {
    const auto lower = math::FactorialRatio<X>::From(rest);
    const auto upper = math::FactorialRatio<X>::From(rest + many);
    const X log_share = math::Log(
        math::ReduceForLog1p(-many * upper.inverse, rest * upper.inverse));
    const X log_of_zero =
        Fma(few, log_share, lower.ReducedLog(few) - upper.ReducedLog(few));
    // Too small a P(0) scales all chances alike, and what they lack of 1 is
    // rejected. Too large a one would cut the tail off, so it errs low.
    return {few, many, rest, math::ExpOfNegative(log_of_zero - 0x1p-28),
            lower.inverse * 0x1p-4};
  }

  // P(k + 1) / P(k) is (few - k) (many - k) / ((k + 1) (rest + k)). To spare
  // the division, what is left is multiplied by the divisor. `scale` keeps it
  // in range.
  template <typename F>
  PHILOX_FORCE_INLINE Trial<F> Invert(F u, typename F::Mask wanted) const {
    X chance = of_zero;
    F left = Select(wanted, u - chance, -1);
    F count = 0;
    X k = 0;
    for (int step = 0; step < kLongest && F::Any(wanted && left >= 0); ++step) {
      const X next = k + 1;
      count = Select(left >= 0, F(next), count);
      chance = chance * ((few - k) * (many - k) * scale);
      left = Fma(left, next * (rest + k) * scale, -chance);
      k = next;
    }
    return {count, left < 0};
  }
};

// For a large mean: the ratio of uniforms of Stadlober, "The ratio of uniforms
// approach for generating discrete random variates" (1990). At least 58% of
// attempts succeed.
template <typename X>
struct HypergeometricRatio {
  X few, mode, centre, half_width;
  // Each cell at the mode, plus one. The first two rise with the count.
  Array<math::FactorialRatio<X>, 4> cells;
  X slope;  // What their ReducedLogs leave out, for each step.

  PHILOX_FORCE_INLINE static HypergeometricRatio For(X few, X many, X rest,
                                                     X all, X mean) {
    using Cell = math::FactorialRatio<X>;
    const X variance = mean * (all - few) * (all - many) / (all * (all - 1));
    const X mode = math::Floor((few + 1) * (many + 1) / (all + 2));
    const Array<Cell, 4> cells = {Cell::From(mode + 1), Cell::From(rest + mode),
                                  Cell::From(few - mode + 1),
                                  Cell::From(many - mode + 1)};
    // The paper's constants are sqrt(2 / e) and 3 / 2 - sqrt(3 / e).
    return {few,
            mode,
            mean + 0.5,
            Fma(Sqrt(variance + 0.5), 0.8577638849607068, 0.4494580810294494),
            cells,
            math::Log(cells[0].x * cells[1].x *
                      (cells[2].inverse * cells[3].inverse))};
  }

  // Each half of the word is one uniform.
  template <typename U>
  PHILOX_FORCE_INLINE Trial<typename U::Float> Try(U word) const {
    using F = typename U::Float;
    const F u = math::UnitOpen(word);
    const F x = Fma(math::UnitSigned(word << 32) / u, half_width, centre);
    const auto inside = x >= 0 && x < few + 1;
    const F count = math::Floor(Select(inside, x, mode));
    const F up = count - mode;
    // log(P(mode) / P(count)).
    const F cost =
        Fma(up, slope,
            cells[0].ReducedLog(up) + cells[1].ReducedLog(up) +
                (cells[2].ReducedLog(-up) + cells[3].ReducedLog(-up)));
    return {count, inside && cost <= math::Log<-2>(u)};
  }
};

template <typename X>
struct HypergeometricSampler {
  using Kind = Retrying<uint64_t, 1, FirstTry::kLikeTheRest>;
  typename X::Mask walks;
  X base, sign;  // The good items taken are base + sign * cell.
  HypergeometricWalk<X> walk;
  HypergeometricRatio<X> ratio;

  PHILOX_FORCE_INLINE static HypergeometricSampler For(X good, X bad, X taken) {
    const X all = good + bad;
    const X left = all - taken;
    const X rare = Select(good <= bad, good, bad);
    const X part = Select(taken <= left, taken, left);
    const X few = Select(rare < part, rare, part);
    const X many = Select(rare < part, part, rare);
    const X rest = all - few - many + 1;
    const X mean = few * many / AtLeast(all, 1);
    const X rare_base = Select(taken <= left, X(0), rare);
    const X rare_sign = Select(taken <= left, X(1), -1);
    HypergeometricSampler sampler = {
        mean < HypergeometricWalk<X>::kMeanBelow,
        Select(good <= bad, rare_base, taken - rare_base),
        Select(good <= bad, rare_sign, -rare_sign),
        {},
        {}};
    if (X::Any(sampler.walks)) {
      sampler.walk = HypergeometricWalk<X>::For(few, many, rest);
    }
    if (X::Any(!sampler.walks)) {
      sampler.ratio = HypergeometricRatio<X>::For(few, many, rest, all, mean);
    }
    return sampler;
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 1>& w) const {
    using F = typename U::Float;
    Trial<F> cell = {0, false};
    if (X::Any(!walks)) cell = ratio.Try(w[0]);
    if (X::Any(walks)) {
      cell = Select(walks, walk.Invert(math::UnitOpen(w[0]), walks), cell);
    }
    return {
        math::IntegerIn(Fma(cell.value, sign, base) + math::kRounder<double>),
        cell.accepted};
  }
};

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_HYPERGEOMETRIC_SAMPLER_H_

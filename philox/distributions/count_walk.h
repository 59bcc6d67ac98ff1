// Inverts a count's distribution function by summing its probabilities.

#ifndef PHILOX_DISTRIBUTIONS_COUNT_WALK_H_
#define PHILOX_DISTRIBUTIONS_COUNT_WALK_H_

#include "philox/math/lanes.h"
#include "philox/math/polynomial.h"
#include "philox/portability.h"

namespace philox::internal {

// P(k + 1) = P(k) (a - b k) / (k + 1) for k below `last`, as Poisson's and the
// binomial's probabilities do.
template <typename X>
struct CountRatios {
  X a, b, last;
};

struct Reciprocals {
  // No walk from zero is longer.
  static constexpr int kCount = 96;

  // Entry k is 1 / (k + 1).
  PHILOX_FORCE_INLINE static constexpr Array<double, kCount> Double() {
    Array<double, kCount> table = {};
    for (int k = 0; k < kCount; ++k) table[k] = 1.0 / (k + 1);
    return table;
  }
};

// For small means: adds up P(0), P(1), ... until the sum passes the uniform.
template <typename X>
struct WalkFromZero {
  static constexpr double kMeanBelow = 24;
  static constexpr int kLongest = Reciprocals::kCount;
  CountRatios<X> ratios;      // With `a` and `last` as seen from k.
  X probability, cumulative;  // Of k, and of all counts up to k.
  int k = 0;

  // Once the rest is too small for a double to tell from 1, k takes all of it.
  PHILOX_FORCE_INLINE typename X::Mask HasNext() const {
    return ratios.last > 0 && probability >= 0x1p-58;
  }
  PHILOX_FORCE_INLINE void Step() {
    probability = probability * (ratios.a * math::Doubles<Reciprocals>()[k++]);
    cumulative = cumulative + probability;
    ratios = {ratios.a - ratios.b, ratios.b, ratios.last - 1};
  }

  template <typename F>
  struct Stop {
    typename F::Unsigned count;
    F cumulative;
  };

  // The first count whose cumulative probability is above `u`.
  template <typename F>
  PHILOX_FORCE_INLINE Stop<F> Past(F u, typename F::Mask wanted = true) const {
    WalkFromZero walk = *this;
    Stop<F> stop = {0, cumulative};
    while (true) {
      wanted = wanted && stop.cumulative <= u && walk.HasNext();
      if (!F::Any(wanted)) return stop;
      walk.Step();
      stop = {Select(wanted, typename F::Unsigned(walk.k), stop.count),
              Select(wanted, F(walk.cumulative), stop.cumulative)};
    }
  }
};

// For any mean, in about 30 steps for each standard deviation. Probabilities
// are relative to the mode's, so no factorial is needed, and each half is
// summed from its own tail, so both tails keep their precision.
struct WalkFromMode {
  using X = math::Exact<double>;
  CountRatios<X> ratios;
  X k;
  X probability = 1;

  // The count for a uniform `u`, as a float.
  template <typename F>
  PHILOX_FORCE_INLINE F Invert(F u) const {
    WalkFromMode low = *this;
    WalkFromMode high = *this;
    const X below = low.ToEnd(false);
    const X total = below + high.ToEnd(true) + 1;
    const auto upper = u > 0.5;
    const F from_low = low.Past(Select(upper, 0, u * total), true);
    const F from_high = high.Past(Select(upper, (1 - u) * total, 0), false);
    return Select(upper, from_high, from_low);
  }

 private:
  PHILOX_FORCE_INLINE void Step(bool up) {
    const X lower = up ? k : k - 1;
    const X gain = Fma(-ratios.b, lower, ratios.a);
    probability = probability * (up ? gain / (k + 1) : k / gain);
    k = up ? k + 1 : lower;
  }

  // Walks out to one end of the distribution, and returns the mass that it
  // passed. What it leaves beyond is under 2^-80 of the whole.
  PHILOX_FORCE_INLINE X ToEnd(bool up) {
    X mass = 0;
    while (probability > 0x1p-80 && k != (up ? ratios.last : 0)) {
      Step(up);
      mass = mass + probability;
    }
    return mass;
  }

  // Walks back from an end, to the count at which the mass passes `target`.
  template <typename F>
  PHILOX_FORCE_INLINE F Past(F target, bool up) {
    F count = k;
    for (X mass = probability; F::Any(F(mass) <= target);
         mass = mass + probability) {
      Step(up);
      count = Select(F(mass) <= target, F(k), count);
    }
    return count;
  }
};

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_COUNT_WALK_H_

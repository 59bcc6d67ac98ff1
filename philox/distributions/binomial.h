#ifndef PHILOX_DISTRIBUTIONS_BINOMIAL_H_
#define PHILOX_DISTRIBUTIONS_BINOMIAL_H_

#include "philox/distributions/count_sampler.h"
#include "philox/distributions/trial_count.h"
#include "philox/draw.h"
#include "philox/math/log.h"

namespace philox {

// The number of successes in `n` trials of probability `p`. Exact for any `n`.
template <typename T>
struct Binomial {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "binomial";
  static constexpr const char* kDoc =
      "The number of successes in `n` trials of probability `p`.";
  static constexpr const char* kMethod = "[inversion](#counts)";
  static constexpr const char* kAccuracy = "exact, in float64";
  using Value = Canonical<T>;

  TrialCount n = 1;
  double p = 0.5;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit(
        "n", n.value,
        Required(sizeof(T) == 4 ? Limits<double>{0, 0x1p31 - 1,
                                                 "from 0 to 2^31 - 1 for int32"}
                                : Limits<double>{0, 0x1p63, "from 0 to 2^63"}));
    visit("p", p, Required(Probability()));
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    const auto trials = read(n.value);
    // From 2^52 on every double is whole, and below it this sum rounds to one.
    auto whole = trials + 0x1p52 - 0x1p52 == trials;
    if constexpr (sizeof(T) == 8) whole = whole || trials >= 0x1p52;
    require(whole, "n must be a whole number");
    if constexpr (sizeof(T) == 8) {
      // Counts then stay exact, and the rounding of n moves none by a whole
      // step.
      require(trials <= 0x1p53 || trials * read(p) <= 0x1p51,
              "an n above 2^53 needs a mean n p of at most 2^51");
    }
  }

  template <typename X>
  PHILOX_FORCE_INLINE static auto SamplerFor(X trials, X chance) {
    // It counts the rarer outcome. 1 - p is exact above 1/2.
    const auto mirrored = chance > 0.5;
    const X rare = Select(mirrored, 1 - chance, chance);
    const X odds = rare / (1 - rare);
    auto sampler = internal::CountSampler<X, true>::For(
        trials, rare, 1 - rare, {odds * trials, odds, trials},
        math::Log1p(-rare) * trials);
    // In two's complement, n - count is (count ^ -1) + n + 1.
    sampler.flip = Select(mirrored, typename X::Unsigned(~uint64_t{0}), 0);
    sampler.shift = math::Truncate(Select(mirrored, trials, -1)) + 1;
    return sampler;
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return SamplerFor(read(n.value), read(p));
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BINOMIAL_H_

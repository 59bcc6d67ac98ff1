#ifndef PHILOX_DISTRIBUTIONS_NEGATIVE_BINOMIAL_H_
#define PHILOX_DISTRIBUTIONS_NEGATIVE_BINOMIAL_H_

#include "philox/distributions/gamma.h"
#include "philox/distributions/poisson.h"
#include "philox/distributions/trial_count.h"
#include "philox/draw.h"

namespace philox {
namespace internal {

template <typename X>
struct NegativeBinomialSampler {
  using Kind = Retrying<uint64_t, 4, FirstTry::kFast>;
  GammaSampler<X> gamma;

  PHILOX_FORCE_INLINE int words() const { return 1 + gamma.words(); }
  PHILOX_FORCE_INLINE int fast_words() const { return words(); }

  template <typename U, bool kFast>
  PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 4, kFast>& w) const {
    const auto [mean, accepted] = gamma.Attempt(w.template Part<1, 3>());
    // A rejected mean may be any number, so a usual one stands in for it.
    const auto count = TryCount<Poisson<int64_t>, kFast>(
        w[0], Select(accepted, mean, gamma.core.d * gamma.scale));
    return Trial<U>{count.value, accepted && count.accepted};
  }
};

}  // namespace internal

// The number of failures before success `n`, in trials of probability `p`. `n`
// need not be whole.
template <typename T>
struct NegativeBinomial {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "negative_binomial";
  static constexpr const char* kDoc =
      "The number of failures before success `n`, in trials of probability "
      "`p`. `n` need not be whole.";
  static constexpr const char* kMethod = "a Poisson whose mean is a gamma";
  static constexpr const char* kAccuracy = "exact, in float64";
  using Value = Canonical<T>;

  TrialCount n = 1;
  double p = 0.5;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("n", n.value, PositiveUpToHuge<double>());
    visit("p", p,
          Required(Limits<double>{math::Format<double>::kTiniest, 1,
                                  "above 0 and at most 1"}));
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    // The gamma never passes 2 n + 128.
    require(Fma(read(n.value), 2, 128) * (1 - read(p)) <=
                read(p) * (sizeof(T) == 4 ? 2e9 : 1e15),
            sizeof(T) == 4
                ? "(2 n + 128) (1 - p) / p must be at most 2e9 for int32"
                : "(2 n + 128) (1 - p) / p must be at most 1e15");
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(p));
    return internal::NegativeBinomialSampler<X>{
        internal::GammaSampler<X>::For(read(n.value), (1 - read(p)) / read(p))};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_NEGATIVE_BINOMIAL_H_

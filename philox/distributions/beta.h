#ifndef PHILOX_DISTRIBUTIONS_BETA_H_
#define PHILOX_DISTRIBUTIONS_BETA_H_

#include "philox/distributions/gamma_pair.h"
#include "philox/draw.h"

namespace philox {

// Beta on [0, 1]: x / (x + y) for gammas of shapes `a` and `b`.
template <typename T>
struct Beta {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "beta";
  static constexpr const char* kDoc = "Beta on [0, 1], with mean a / (a + b).";
  static constexpr const char* kMethod =
      "two gammas with one test, boosted in logarithms";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T a = 1;
  T b = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("a", a, PositiveUpToHuge<T>());
    visit("b", b, PositiveUpToHuge<T>());
  }

  template <typename X>
  struct Sampler : internal::GammaPair<X> {
    using Kind = Retrying<WordFor<T>, 5, FirstTry::kFast>;

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 5, kFast>& w) const {
      using F = typename U::Float;
      const auto proposal = this->Propose(w);
      F x = proposal.x;
      F y = proposal.y;
      if (this->boosted()) {
        // Only the ratio of the two factors matters, so one gamma stays whole
        // where both would underflow.
        const auto shrinks = this->LogShrinks(w);
        const F log_ratio = shrinks[0] - shrinks[1];
        const F factor = math::ExpOfNegative(-Abs(log_ratio));
        x = Select(log_ratio < 0, x * factor, x);
        y = Select(log_ratio < 0, y, y * factor);
      }
      // From the nearer end, so that values close to 1 are rounded only once.
      const F inverse = 1 / (x + y);
      const F share = Select(x < y, x * inverse, Fma(-y, inverse, 1));
      return Trial<F>{share, this->template Accepts<kFast>(proposal)};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(a));
    const X larger = AtLeast(read(a), read(b));
    // Two shrink rates of -inf could not be compared. Shapes that small give 0
    // or 1, by their ratio alone, so both may be scaled up.
    constexpr T kTiny = math::Format<T>::kSmallestNormal * 0x1p24f;
    const X lift = Select(larger < kTiny, X(0x1p60f), 1);
    return Sampler<X>{
        internal::GammaPair<X>::For(lift * read(a), lift * read(b))};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BETA_H_

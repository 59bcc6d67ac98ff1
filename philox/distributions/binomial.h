#ifndef PHILOX_DISTRIBUTIONS_BINOMIAL_H_
#define PHILOX_DISTRIBUTIONS_BINOMIAL_H_

#include "philox/distributions/count_sampler.h"
#include "philox/draw.h"
#include "philox/math/exp.h"
#include "philox/math/log.h"

namespace philox {

// The number of successes in `n` trials of probability `p`. Exact for any `n`.
template <typename T>
struct Binomial {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "binomial";
  using Value = Canonical<T>;

  double n = 1;
  double p = 0.5;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("n", n,
          sizeof(T) == 4
              ? Limits<double>{0, 0x1p31 - 1, "from 0 to 2^31 - 1 for int32"}
              : Limits<double>{0, 0x1p53, "from 0 to 2^53"});
    visit("p", p, Probability());
  }
  PHILOX_FORCE_INLINE const char* Conflict() const {
    return LanesAgree<math::Exact<double>>({n, p}) ? nullptr
                                                   : "n must be a whole number";
  }

  static constexpr int kLaneParameters = 2;
  template <typename X>
  PHILOX_FORCE_INLINE static typename X::Mask LanesAgree(
      const Array<X, 2>& parameters) {
    return math::ToFloat(parameters[0].template ConvertTo<int64_t>()) ==
           parameters[0];
  }
  template <typename X>
  PHILOX_FORCE_INLINE static auto PrepareLanes(const Array<X, 2>& parameters) {
    using Count = typename X::Unsigned;
    const X trials = parameters[0];
    // Counts the rarer outcome. 1 - p is exact above 1/2.
    const auto mirrored = parameters[1] > 0.5;
    const X rare = Select(mirrored, 1 - parameters[1], parameters[1]);
    const X odds = rare / (1 - rare);
    auto sampler = internal::CountSampler<X, true>::For(
        trials, rare, 1 - rare, {odds * trials, odds, trials},
        math::ExpOfNegative(math::Log1p(-rare) * trials));
    sampler.flip = Select(mirrored, Count(~uint64_t{0}), 0);
    sampler.shift = Select(
        mirrored,
        trials.template ConvertTo<int64_t>().template As<uint64_t>() + 1, 0);
    return sampler;
  }
  PHILOX_FORCE_INLINE auto Prepare() const {
    return PrepareLanes<math::Exact<double>>({n, p});
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BINOMIAL_H_

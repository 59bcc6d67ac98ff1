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
    return math::ToFloat(Trials()) == n ? nullptr : "n must be a whole number";
  }

  PHILOX_FORCE_INLINE internal::CountSampler<true> Prepare() const {
    // Counts the rarer outcome. 1 - p is exact above 1/2.
    const bool mirrored = X(p) > 0.5;
    const X rare = mirrored ? 1 - X(p) : X(p);
    const auto mirror = static_cast<uint64_t>(mirrored ? Trials().raw : 0);
    if (rare * n >= internal::kInversionMean) {
      return {false, {}, internal::CountRejection<true>::For(n, rare), mirror};
    }
    const X odds = rare / (1 - rare);
    const X of_zero = math::ExpOfNegative(math::Log1p(-rare) * n);
    return {true,
            internal::CountInversion::Start(of_zero, odds * n, odds, n),
            {},
            mirror};
  }

 private:
  using X = math::Exact<double>;

  PHILOX_FORCE_INLINE math::Exact<int64_t> Trials() const {
    return X(n).ConvertTo<int64_t>();
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BINOMIAL_H_

#ifndef PHILOX_DISTRIBUTIONS_POISSON_H_
#define PHILOX_DISTRIBUTIONS_POISSON_H_

#include "philox/distributions/count_sampler.h"
#include "philox/draw.h"

namespace philox {

// Poisson with mean `lam`. Exact at any rate, by inversion.
template <typename T>
struct Poisson {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "poisson";
  static constexpr const char* kDoc = "Poisson with mean `lam`.";
  static constexpr const char* kMethod = "[inversion](#counts)";
  static constexpr const char* kAccuracy = "exact, in float64";
  using Value = Canonical<T>;

  double lam = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("lam", lam,
          sizeof(T) == 4 ? Limits<double>{0, 2e9, "from 0 to 2e9 for int32"}
                         : Limits<double>{0, 1e15, "from 0 to 1e15"});
  }

  // As a binomial whose n p is the mean and whose q is 1.
  template <typename X>
  PHILOX_FORCE_INLINE static auto SamplerFor(X mean) {
    return internal::CountSampler<X, false>::For(mean, 1, 1, {mean, 0, 0x1p60},
                                                 -mean);
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return SamplerFor(read(lam));
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_POISSON_H_

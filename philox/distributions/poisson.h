#ifndef PHILOX_DISTRIBUTIONS_POISSON_H_
#define PHILOX_DISTRIBUTIONS_POISSON_H_

#include "philox/distributions/count_sampler.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {

// Poisson with mean `lam`. Exact at any rate: never a rounded normal.
template <typename T>
struct Poisson {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "poisson";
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

  PHILOX_FORCE_INLINE internal::CountSampler<false> Prepare() const {
    const math::Exact<double> mean = lam;
    if (mean >= internal::kInversionMean) {
      return {false, {}, internal::CountRejection<false>::For(mean, 0), 0};
    }
    return {true,
            internal::CountInversion::Start(math::ExpOfNegative(-mean), mean, 0,
                                            1e9),
            {},
            0};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_POISSON_H_

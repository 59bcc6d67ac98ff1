#ifndef PHILOX_DISTRIBUTIONS_COUNT_SAMPLER_H_
#define PHILOX_DISTRIBUTIONS_COUNT_SAMPLER_H_

#include "philox/distributions/count_inversion.h"
#include "philox/distributions/count_rejection.h"
#include "philox/sampler.h"

namespace philox {
namespace internal {

// The sampler of Poisson and Binomial.
template <bool kBinomial>
struct CountSampler {
  using Word = uint32_t;
  using Lane = uint64_t;
  static constexpr int kMaxWords = 3;
  bool inverts;
  CountInversion inversion;
  CountRejection<kBinomial> rejection;
  uint64_t mirror;  // If not 0, values are this less the count.

  PHILOX_FORCE_INLINE int words() const { return inverts ? 1 : 3; }

  template <typename U>
  PHILOX_FORCE_INLINE U ValueOf(U count) const {
    return kBinomial && mirror != 0 ? mirror - count : count;
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 3>& w) const {
    const Trial<U> trial =
        inverts ? inversion.Attempt(w) : rejection.Attempt(w);
    return {ValueOf(trial.value), trial.accepted};
  }
};

template <typename T>
inline constexpr bool kIsCountType =
    kIsSame<Canonical<T>, int32_t> || kIsSame<Canonical<T>, int64_t>;

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_COUNT_SAMPLER_H_

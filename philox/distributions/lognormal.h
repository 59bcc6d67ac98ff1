#ifndef PHILOX_DISTRIBUTIONS_LOGNORMAL_H_
#define PHILOX_DISTRIBUTIONS_LOGNORMAL_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {

// exp of a normal with the given mean and standard deviation.
template <typename T>
struct LogNormal {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "lognormal";
  static constexpr const char* kTypeName = "LogNormal";
  static constexpr const char* kDoc =
      "exp of a normal with the given mean and standard deviation.";
  static constexpr const char* kMethod = "2^x of Box-Muller";
  static constexpr const char* kAccuracy =
      "its logarithm is rounded: 2 + 3 (|mean| + sigma |z|) ULP, for the "
      "normal z";
  using Value = T;

  T mean = 0;
  T sigma = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("mean", mean, Finite<T>());
    visit("sigma", sigma, NonNegative<T>());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    constexpr bool kSingle = sizeof(T) == 4;
    require(Fma(read(sigma), variates::NormalPair::kReach<T>,
                Abs(read(mean))) <= (kSingle ? 87 : 708),
            kSingle ? "|mean| + 6.77 sigma must be at most 87"
                    : "|mean| + 8.58 sigma must be at most 708");
  }

  template <typename X>
  struct Sampler {
    using Kind = DirectInPairs<WordFor<T>, variates::NormalPair>;
    X mean, sigma;  // Of the logarithm to base 2.

    template <typename F>
    PHILOX_FORCE_INLINE F Transform(F z) const {
      return math::Exp2(Fma(z, sigma, mean));
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Sampler<decltype(read(mean))>{read(mean) * math::kLog2E<T>,
                                         read(sigma) * math::kLog2E<T>};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LOGNORMAL_H_

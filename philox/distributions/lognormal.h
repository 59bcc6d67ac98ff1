#ifndef PHILOX_DISTRIBUTIONS_LOGNORMAL_H_
#define PHILOX_DISTRIBUTIONS_LOGNORMAL_H_

#include "philox/distributions/normal.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {

// exp of a normal with the given mean and standard deviation.
template <typename T>
struct LogNormal {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "lognormal";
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
    require(Fma(read(sigma), internal::kNormalReach<T>, Abs(read(mean))) <=
                (kSingle ? 87 : 708),
            kSingle ? "|mean| + 6.77 sigma must be at most 87"
                    : "|mean| + 8.58 sigma must be at most 708");
  }

  using X = math::Exact<T>;

  struct Sampler {
    using Word = internal::UnsignedLike<T>;
    X mean, sigma;  // Of the logarithm to base 2.

    template <typename U>
    PHILOX_FORCE_INLINE static auto Variates(U even, U odd) {
      return internal::BoxMuller(even, odd);
    }
    template <typename F>
    PHILOX_FORCE_INLINE F Shape(F z) const {
      return math::Exp2(Fma(z, sigma, mean));
    }
  };

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    return {X(mean) * math::kLog2E<T>, X(sigma) * math::kLog2E<T>};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LOGNORMAL_H_

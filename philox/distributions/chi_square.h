#ifndef PHILOX_DISTRIBUTIONS_CHI_SQUARE_H_
#define PHILOX_DISTRIBUTIONS_CHI_SQUARE_H_

#include "philox/distributions/gamma.h"
#include "philox/draw.h"

namespace philox {

// Chi-square with `df` degrees of freedom: Gamma{df / 2, 2}.
template <typename T>
struct ChiSquare {
  static constexpr const char* kName = "chisquare";
  static constexpr const char* kTypeName = "ChiSquare";
  static constexpr const char* kDoc =
      "Chi-square with `df` degrees of freedom.";
  static constexpr const char* kMethod = "a gamma";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T df = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("df", df, PositiveUpToHuge<T>());
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return internal::GammaSampler<decltype(read(df))>::For(read(df) * 0.5f, 2);
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_CHI_SQUARE_H_

#ifndef PHILOX_DISTRIBUTIONS_NONCENTRAL_CHI_SQUARE_H_
#define PHILOX_DISTRIBUTIONS_NONCENTRAL_CHI_SQUARE_H_

#include "philox/distributions/gamma.h"
#include "philox/draw.h"

namespace philox {
namespace internal {

// What a noncentral chi-square has beyond a central one of df - 1 degrees:
// (z + sqrt(nonc))^2, for a normal z.
//
// Under one degree there is none to spare, so the central part keeps all. The
// rest is then a chi-square of 2 k degrees, where k counts the arrivals of a
// Poisson process in a time of nonc / 2. If the first comes at t, the rest is a
// noncentral chi-square of 2 degrees and nonc - 2 t. If it comes too late, the
// rest is 0.
template <typename X>
struct NoncentralPart {
  X nonc, root;
  typename X::Mask waits;  // Whether df is under 1.

  PHILOX_FORCE_INLINE static NoncentralPart For(X df, X nonc) {
    return {nonc, Root(nonc), df < 1};
  }
  PHILOX_FORCE_INLINE static X CentralShape(X df) {
    return Select(df < 1, df, df - 1) * 0.5f;
  }

  // It reads the last two words only if it waits.
  template <bool kFast, typename U>
  PHILOX_FORCE_INLINE Trial<typename U::Float> Try(U normal, U arrival,
                                                   U second_normal) const {
    using F = typename U::Float;
    auto [z, central] = variates::TryNormal<kFast>(normal);
    if (!X::Any(waits)) return {Square(z, F(nonc), F(root)), central};
    const F left = Select(
        waits, Fma(variates::FineExponential::From(arrival), -2, nonc), nonc);
    const F first = Square(z, left, Root(left));
    const auto second = variates::TryNormal<kFast>(second_normal);
    const F both = Select(left > 0, Fma(second.value, second.value, first), 0);
    return {Select(waits, both, first), central && second.accepted};
  }

 private:
  template <typename F>
  PHILOX_FORCE_INLINE static F Root(F x) {
    return Select(x > 0x1p-100f, Sqrt(AtLeast(x, 0x1p-100f)), 0);
  }

  // (z + root)^2. Expanded, it can give every float, but would cancel near 0.
  template <typename F>
  PHILOX_FORCE_INLINE static F Square(F z, F square, F root) {
    return Select(square > 1024, Fma(Fma(root, 2, z), z, square),
                  (z + root) * (z + root));
  }
};

}  // namespace internal

// Chi-square with `df` degrees of freedom and noncentrality `nonc`, whose mean
// is df + nonc.
template <typename T>
struct NoncentralChiSquare {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "noncentral_chisquare";
  static constexpr const char* kTypeName = "NoncentralChiSquare";
  static constexpr const char* kDoc =
      "Chi-square with `df` degrees of freedom and noncentrality `nonc`, whose "
      "mean is df + nonc.";
  static constexpr const char* kMethod = "a gamma and a shifted normal";
  static constexpr const char* kAccuracy = "exact";
  using Value = T;

  T df = 1;
  T nonc = 0;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("df", df, PositiveUpToHuge<T>());
    visit("nonc", nonc, UpToHuge<T>());
  }

  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 6, FirstTry::kFast>;
    internal::GammaSampler<X> central;
    internal::NoncentralPart<X> rest;

    PHILOX_FORCE_INLINE int words() const {
      return X::Any(rest.waits) ? 6 : 1 + central.words();
    }
    PHILOX_FORCE_INLINE int fast_words() const { return words(); }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 6, kFast>& w) const {
      const auto first = central.Attempt(w.template Part<1, 3>());
      const auto second = rest.template Try<kFast>(w[0], w[4], w[5]);
      return decltype(first){first.value + second.value,
                             first.accepted && second.accepted};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(df));
    using Rest = internal::NoncentralPart<X>;
    return Sampler<X>{
        internal::GammaSampler<X>::For(Rest::CentralShape(read(df)), 2),
        Rest::For(read(df), read(nonc))};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_NONCENTRAL_CHI_SQUARE_H_

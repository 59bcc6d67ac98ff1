#ifndef PHILOX_DISTRIBUTIONS_STUDENT_T_H_
#define PHILOX_DISTRIBUTIONS_STUDENT_T_H_

#include "philox/distributions/gamma_core.h"
#include "philox/draw.h"

namespace philox {

// Student's t: z / sqrt(g / (df / 2)) for a gamma g of shape df / 2. A tiny
// `df` has values past the range of T, which become the largest finite ones.
template <typename T>
struct StudentT {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "standard_t";
  static constexpr const char* kTypeName = "StudentT";
  static constexpr const char* kDoc =
      "Student's t with `df` degrees of freedom. A tiny `df` saturates at the "
      "largest finite values.";
  static constexpr const char* kMethod = "a normal and a gamma";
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

  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 4, FirstTry::kFast>;
    internal::GammaCore<X> core;
    X shape;

    PHILOX_FORCE_INLINE int words() const { return core.boosted ? 4 : 3; }
    PHILOX_FORCE_INLINE int fast_words() const { return words(); }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 4, kFast>& w) const {
      auto trial = core.Try(w);
      const auto [z, central] = variates::TryNormal<kFast>(w[2]);
      auto size = Abs(z) * Sqrt(shape / core.ValueOf(trial.value));
      if (core.boosted) {
        const auto half = math::ExpOfNegative(core.LogShrink(w[3]) * 0.25f);
        size = AtMost(size / half / half, math::Format<T>::kLargest);
      }
      return decltype(trial){math::FlipSign(size, w[2]),
                             trial.accepted && central};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(df));
    // Every value saturates well above this bound, which keeps Sqrt in range.
    const X shape = AtLeast(read(df) * 0.5f, 0x1p-80f);
    return Sampler<X>{internal::GammaCore<X>::For(shape), shape};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_STUDENT_T_H_

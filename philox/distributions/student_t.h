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
  using Value = T;

  T df = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("df", df, internal::PositiveShapes<T>());
  }

  struct Sampler {
    using Word = internal::UnsignedLike<T>;
    using Lane = Word;
    static constexpr int kMaxWords = 4;
    static constexpr int kWordsThatGuessSpares = 0;
    internal::GammaCore<math::Exact<T>> core;
    math::Exact<T> shape;

    PHILOX_FORCE_INLINE int words() const { return core.boosted ? 4 : 3; }

    template <typename U, bool kGuess>
    PHILOX_FORCE_INLINE auto Attempt(
        const AttemptWords<U, 4, kGuess>& w) const {
      auto trial = core.Try(w);
      const auto [z, holds] = internal::NormalVariate<kGuess>(w[2]);
      auto size = Abs(z) * Sqrt(shape / core.ValueOf(trial.value));
      if (core.boosted) {
        const auto half = math::ExpOfNegative(core.LogShrink(w[3]) * 0.25f);
        size = AtMost(size / half / half, math::Format<T>::kLargest);
      }
      return decltype(trial){math::FlipSign(size, w[2]),
                             trial.accepted && holds};
    }
  };

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    // Every value saturates well above this bound, which keeps Sqrt in range.
    const auto shape = AtLeast(math::Exact<T>(df) * 0.5f, 0x1p-80f);
    return {internal::GammaCore<math::Exact<T>>::For(shape), shape};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_STUDENT_T_H_

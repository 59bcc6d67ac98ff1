#ifndef PHILOX_DISTRIBUTIONS_GAMMA_H_
#define PHILOX_DISTRIBUTIONS_GAMMA_H_

#include "philox/distributions/gamma_core.h"
#include "philox/draw.h"

namespace philox {

// Gamma with mean shape * scale. A small shape's values may underflow to 0, and
// a shape of 0 gives 0.
template <typename T>
struct Gamma {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "gamma";
  using Value = T;

  T shape = 1;
  T scale = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("shape", shape, internal::GammaShapes<T>());
    visit("scale", scale, NonNegative<T>());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    internal::RequireFiniteValues<T>(0, read(scale), Fma(read(shape), 2, 128),
                                     require);
  }

  template <typename X>
  struct SamplerOn {
    using Word = internal::UnsignedLike<T>;
    using Lane = Word;
    static constexpr int kMaxWords = 3;
    static constexpr int kWordsThatGuessSpares = 0;
    internal::GammaCore<X> core;
    X scale;

    PHILOX_FORCE_INLINE int words() const { return core.boosted ? 3 : 2; }

    template <typename U, bool kGuess>
    PHILOX_FORCE_INLINE auto Attempt(
        const AttemptWords<U, 3, kGuess>& w) const {
      auto trial = core.Try(w);
      trial.value = core.ValueOf(trial.value) * scale;
      if (core.boosted) {
        // In two halves, so that a large scale can make up for a tiny factor.
        const auto half = math::ExpOfNegative(core.LogShrink(w[2]) * 0.5f);
        trial.value = trial.value * half * half;
      }
      return trial;
    }
  };

  static constexpr int kLaneParameters = 2;
  template <typename X>
  PHILOX_FORCE_INLINE static SamplerOn<X> PrepareLanes(const Array<X, 2>& p) {
    return {internal::GammaCore<X>::For(p[0]), p[1]};
  }
  PHILOX_FORCE_INLINE SamplerOn<math::Exact<T>> Prepare() const {
    return PrepareLanes<math::Exact<T>>({shape, scale});
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_GAMMA_H_

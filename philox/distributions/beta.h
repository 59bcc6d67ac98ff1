#ifndef PHILOX_DISTRIBUTIONS_BETA_H_
#define PHILOX_DISTRIBUTIONS_BETA_H_

#include "philox/distributions/gamma_core.h"
#include "philox/distributions/normal.h"
#include "philox/draw.h"

namespace philox {

// Beta on [0, 1]: x / (x + y) for gammas of shapes `a` and `b`.
template <typename T>
struct Beta {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "beta";
  using Value = T;

  T a = 1;
  T b = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("a", a, internal::PositiveShapes<T>());
    visit("b", b, internal::PositiveShapes<T>());
  }

  struct Sampler {
    using Word = internal::UnsignedLike<T>;
    using Lane = Word;
    static constexpr int kMaxWords = 5;
    static constexpr int kWordsThatGuessSpares = 1;
    internal::GammaCore<math::Exact<T>> a, b;
    // Whether both gammas are spread so widely that their ratio fills in the
    // floats that each leaves out.
    bool wide;

    PHILOX_FORCE_INLINE int words() const {
      return a.boosted || b.boosted ? 5 : 3;
    }

    template <typename U, bool kGuess>
    PHILOX_FORCE_INLINE auto Attempt(
        const AttemptWords<U, 5, kGuess>& w) const {
      using F = typename U::Float;
      // Bits 1 to 7 of the angle's word are past a float's precision. They lead
      // the test's uniform, and a guess takes the rest of that to be all ones.
      constexpr Word kLent = 0xFE;
      constexpr int kToTop = 8 * sizeof(Word) - 8;
      const auto z = internal::BoxMuller(w[0], (w[1] & ~kLent) | 0x80);
      const U rest = kGuess ? ~Word{0} : words() == 5 ? w[4] : w[2];
      const U test = (w[1] & kLent) << kToTop | rest >> 7;
      const F first = a.template Propose<kGuess>(z[0]);
      const F second = b.template Propose<kGuess>(z[1]);
      F x = wide ? a.Cube(first) : a.ValueOf(first);
      F y = wide ? b.Cube(second) : b.ValueOf(second);
      if (words() == 5) {
        // Only the ratio of the two factors matters, so one gamma stays whole
        // where both would underflow.
        const F log_ratio = a.LogShrink(w[2]) - b.LogShrink(w[3]);
        const F factor = math::ExpOfNegative(-Abs(log_ratio));
        x = Select(log_ratio < 0, x * factor, x);
        y = Select(log_ratio < 0, y, y * factor);
      }
      // From the nearer end, so that values close to 1 are rounded only once.
      const F inverse = 1 / (x + y);
      const F share = Select(x < y, x * inverse, Fma(-y, inverse, 1));
      // One test serves both, since chances multiply. Coming last, it runs
      // while a CPU divides.
      if constexpr (kGuess) {
        return Trial<F>{share,
                        a.Clears(test, a.RoughCost(first) + b.RoughCost(second),
                                 AtMost(first, second))};
      } else {
        return Trial<F>{share, internal::ExponentialVariate(test) >
                                   a.Cost(first) + b.Cost(second)};
      }
    }
  };

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    using X = math::Exact<T>;
    const X larger = AtLeast(X(a), b);
    // Two shrink rates of -inf could not be compared. Shapes that small give 0
    // or 1, by their ratio alone, so both may be scaled up.
    constexpr T kTiny = math::Format<T>::kSmallestNormal * 0x1p24f;
    const X lift = Select(larger < kTiny, X(0x1p60f), 1);
    return {internal::GammaCore<X>::For(lift * a),
            internal::GammaCore<X>::For(lift * b), larger <= 64};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BETA_H_

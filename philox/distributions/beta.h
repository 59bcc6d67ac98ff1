#ifndef PHILOX_DISTRIBUTIONS_BETA_H_
#define PHILOX_DISTRIBUTIONS_BETA_H_

#include "philox/distributions/gamma_core.h"
#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {

// Beta on [0, 1]: x / (x + y) for gammas of shapes `a` and `b`.
template <typename T>
struct Beta {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "beta";
  static constexpr const char* kDoc = "Beta on [0, 1], with mean a / (a + b).";
  static constexpr const char* kMethod =
      "two gammas with one test, boosted in logarithms";
  static constexpr const char* kAccuracy = "exact";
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

  // An attempt reads two words for a pair of normals, two for the boosts if a
  // shape is below 1, and last one for the test. A fast try spares the last.
  template <typename X>
  struct Sampler {
    using Word = WordFor<T>;
    using Kind = Retrying<Word, 5, FirstTry::kFast>;
    internal::GammaCore<X> a, b;
    // Whether both gammas are spread so widely that their ratio fills in the
    // floats that the cheaper Cube leaves out of each.
    typename X::Mask wide;

    PHILOX_FORCE_INLINE int words() const {
      return a.boosted || b.boosted ? 5 : 3;
    }
    PHILOX_FORCE_INLINE int fast_words() const { return words() - 1; }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 5, kFast>& w) const {
      using F = typename U::Float;
      // Bits 1 to 7 of the angle's word are past a float's precision. They lead
      // the test's uniform, and a fast try takes the rest of that to be all
      // ones.
      constexpr Word kLent = 0xFE;
      constexpr int kToTop = 8 * sizeof(Word) - 8;
      const auto z = variates::NormalPair::From(w[0], (w[1] & ~kLent) | 0x80);
      const U rest = kFast ? ~Word{0} : words() == 5 ? w[4] : w[2];
      const U test = (w[1] & kLent) << kToTop | rest >> 7;
      const F first = a.template Propose<kFast>(z[0]);
      const F second = b.template Propose<kFast>(z[1]);
      F x = a.Cube(first);
      F y = b.Cube(second);
      if (X::Any(!wide)) {
        x = Select(wide, x, a.ValueOf(first));
        y = Select(wide, y, b.ValueOf(second));
      }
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
      if constexpr (kFast) {
        return Trial<F>{share,
                        a.Clears(test, a.RoughCost(first) + b.RoughCost(second),
                                 AtMost(first, second))};
      } else {
        return Trial<F>{share, variates::Exponential::From(test) >
                                   a.Cost(first) + b.Cost(second)};
      }
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(a));
    const X larger = AtLeast(read(a), read(b));
    // Two shrink rates of -inf could not be compared. Shapes that small give 0
    // or 1, by their ratio alone, so both may be scaled up.
    constexpr T kTiny = math::Format<T>::kSmallestNormal * 0x1p24f;
    const X lift = Select(larger < kTiny, X(0x1p60f), 1);
    return Sampler<X>{internal::GammaCore<X>::For(lift * read(a)),
                      internal::GammaCore<X>::For(lift * read(b)),
                      larger <= 64};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BETA_H_

#ifndef PHILOX_DISTRIBUTIONS_GAMMA_PAIR_H_
#define PHILOX_DISTRIBUTIONS_GAMMA_PAIR_H_

#include "philox/distributions/gamma_core.h"
#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox::internal {

// Two gammas that are accepted or rejected together, for a sampler that takes
// their ratio. An attempt reads two words for a pair of normals, two for the
// boosts if a shape is below 1, and last one for the test. A fast try spares
// the last.
template <typename X>
struct GammaPair {
  using Word = WordFor<typename X::Element>;
  GammaCore<X> a, b;
  // Whether both gammas are spread so widely that their ratio fills in the
  // floats that the cheaper Cube leaves out of each.
  typename X::Mask wide;

  template <typename U>
  struct Proposal {
    typename U::Float first, second;  // The y of each GammaCore.
    typename U::Float x, y;           // The gammas, before they shrink.
    U test;
  };

  PHILOX_FORCE_INLINE static GammaPair For(X a, X b) {
    return {GammaCore<X>::For(a), GammaCore<X>::For(b), AtLeast(a, b) <= 64};
  }

  PHILOX_FORCE_INLINE bool boosted() const { return a.boosted || b.boosted; }
  PHILOX_FORCE_INLINE int words() const { return boosted() ? 5 : 3; }
  PHILOX_FORCE_INLINE int fast_words() const { return words() - 1; }

  template <typename U, bool kFast>
  PHILOX_FORCE_INLINE Proposal<U> Propose(
      const AttemptWords<U, 5, kFast>& w) const {
    // Bits 1 to 7 of the angle's word are past a float's precision. They lead
    // the test's uniform, and a fast try takes the rest of that to be all ones.
    constexpr Word kLent = 0xFE;
    constexpr int kToTop = 8 * sizeof(Word) - 8;
    const auto z = variates::NormalPair::From(w[0], (w[1] & ~kLent) | 0x80);
    const U rest = kFast ? ~Word{0} : boosted() ? w[4] : w[2];
    Proposal<U> p;
    p.test = (w[1] & kLent) << kToTop | rest >> 7;
    p.first = a.template Propose<kFast>(z[0]);
    p.second = b.template Propose<kFast>(z[1]);
    p.x = a.Cube(p.first);
    p.y = b.Cube(p.second);
    if (X::Any(!wide)) {
      p.x = Select(wide, p.x, a.ValueOf(p.first));
      p.y = Select(wide, p.y, b.ValueOf(p.second));
    }
    return p;
  }

  // The logarithm of the factor by which each gamma shrinks.
  template <typename U, bool kFast>
  PHILOX_FORCE_INLINE Array<typename U::Float, 2> LogShrinks(
      const AttemptWords<U, 5, kFast>& w) const {
    return {a.LogShrink(w[2]), b.LogShrink(w[3])};
  }

  // One test serves both, since chances multiply. If it comes last, it runs
  // while a CPU divides.
  template <bool kFast, typename U>
  PHILOX_FORCE_INLINE typename U::Mask Accepts(const Proposal<U>& p) const {
    if constexpr (kFast) {
      return a.Clears(p.test, a.RoughCost(p.first) + b.RoughCost(p.second),
                      AtMost(p.first, p.second));
    } else {
      return variates::Exponential::From(p.test) >
             a.Cost(p.first) + b.Cost(p.second);
    }
  }
};

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_GAMMA_PAIR_H_

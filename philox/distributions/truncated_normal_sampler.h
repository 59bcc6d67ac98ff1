// The sampler of TruncatedNormal.

#ifndef PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_SAMPLER_H_
#define PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_SAMPLER_H_

#include "philox/distributions/variates.h"
#include "philox/math/gaussian.h"
#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/sampler.h"

namespace philox::internal {

// Inversion needs an eighth of the normal's mass to keep its precision. With
// less, a uniform or exponential offset from the bound nearer the mean is
// proposed, as in Robert, "Simulation of truncated normal variables" (1995).
// Half or more of the proposals are kept.
template <typename X>
struct TruncatedNormalSampler {
  using T = typename X::Element;
  using Kind = Retrying<WordFor<T>, 2>;
  using Mask = typename X::Mask;

  Mask inverts;
  Mask proposes_uniform;  // Where it does not invert.
  X origin, step;         // A value is origin + step * s.
  X bottom, top;
  // For inversion, twice the mass below, within and above the bounds. For an
  // offset s, the c of its chance exp(-(c0 + c1 s + c2 s^2)) of being kept.
  Array<X, 3> c;
  X longest;  // The offset of the far bound.

  // It works in double, since a float loses the difference of two tails.
  PHILOX_FORCE_INLINE static TruncatedNormalSampler For(X loc, X scale, X low,
                                                        X high) {
    const Wide sigma = ToDouble(scale);
    const Wide a = (ToDouble(low) - ToDouble(loc)) / sigma;
    const Wide b = (ToDouble(high) - ToDouble(loc)) / sigma;
    const Wide below = math::NormalTail(-a) * 2;
    const Wide above = math::NormalTail(b) * 2;
    const Wide within = 2 - below - above;

    constexpr T kLargest = math::Format<T>::kLargest;
    TruncatedNormalSampler sampler = {
        Narrow(within >= 0.25),
        false,
        loc,
        scale,
        // The sums give a zero the sign that AtMost and AtLeast ask for.
        AtLeast(-(0 - low), -kLargest),
        AtMost(high + 0, kLargest),
        {Narrow(below), Narrow(within), Narrow(above)},
        0};
    if (X::Any(!sampler.inverts)) {
      const auto upward = below > above;
      sampler.UseOffsets(upward, Select(upward, a, -b), sigma, low, high);
    }
    return sampler;
  }

  PHILOX_FORCE_INLINE int words() const { return X::Any(!inverts) ? 2 : 1; }

  template <typename U>
  PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 2>& w) const {
    using F = typename U::Float;
    Trial<F> trial;
    if (X::Any(!inverts)) {
      trial = Propose(w);
      if (X::Any(inverts)) trial = Select(inverts, Invert(w[0]), trial);
    } else {
      trial = Invert(w[0]);
    }
    trial.value = AtLeast(AtMost(Fma(trial.value, step, origin), top), bottom);
    return trial;
  }

 private:
  using Wide = decltype(math::ToDouble(Instance<X>()));

  PHILOX_FORCE_INLINE static X Narrow(Wide x) { return math::NarrowTo<X>(x); }
  PHILOX_FORCE_INLINE static Mask Narrow(typename Wide::Mask mask) {
    return Narrow(Select(mask, Wide(1), 0)) > 0;
  }

  // The word and its complement measure the mass from each end.
  template <typename U>
  PHILOX_FORCE_INLINE Trial<typename U::Float> Invert(U word) const {
    return {math::NormalQuantile(
                Fma(math::UnitOpen(word), c[1], c[0]),
                Fma(math::UnitOpen(word ^ ~WordFor<T>{0}), c[1], c[2])),
            true};
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<typename U::Float> Propose(
      const AttemptWords<U, 2>& w) const {
    typename U::Float s;
    if (X::Any(!proposes_uniform)) {
      s = variates::Exponential::From(w[0]);
      if (X::Any(proposes_uniform)) {
        s = Select(proposes_uniform, math::UnitBelowOne(w[0]), s);
      }
    } else {
      s = math::UnitBelowOne(w[0]);
    }
    const auto cost = Fma(Fma(s, c[2], c[1]), s, c[0]);
    return {s, s <= longest && variates::Exponential::From(w[1]) >= cost};
  }

  // Sets up the lanes that do not invert. `nearer` is how many sigmas the
  // nearer bound is past the mean, which is negative if the mean is inside.
  PHILOX_FORCE_INLINE void UseOffsets(typename Wide::Mask upward, Wide nearer,
                                      Wide sigma, X low, X high) {
    const Wide length = ToDouble(high) - ToDouble(low);
    const Wide width = length / sigma;
    const Wide near = AtMost(nearer, 1e150);
    // Robert's best rate. An interval shorter than its inverse is nearly flat.
    const Wide rate = (near + Sqrt(Fma(near, near, 4))) * 0.5;
    const auto flat = width * rate <= 1;
    proposes_uniform = Narrow(flat);

    const Wide unit = Select(flat, length, sigma / rate);
    origin = Select(inverts, origin, Select(Narrow(upward), low, high));
    step = Select(inverts, step, Narrow(Select(upward, unit, -unit)));
    longest = Narrow(Select(flat, 1, AtMost(width * rate, 100)));

    // A uniform offset costs ((near + width s)^2 - peak^2) / 2, where the
    // density is highest at `peak`.
    const Array<X, 3> uniform = {Narrow(Select(near < 0, near * near * 0.5, 0)),
                                 Narrow(near * width),
                                 Narrow(width * width * 0.5)};
    // An exponential one costs (near + s / rate - rate)^2 / 2, which equals
    // (s - 1)^2 / (2 rate^2).
    const X c0 = Narrow(0.5 / (rate * rate));
    const Array<X, 3> exponential = {c0, c0 * -2, c0};
    PHILOX_UNROLL
    for (int i = 0; i < 3; ++i) {
      c[i] = Select(inverts, c[i],
                    Select(proposes_uniform, uniform[i], exponential[i]));
    }
  }
};

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_SAMPLER_H_

#ifndef PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_
#define PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/gaussian.h"

namespace philox {

// A normal of mean `loc` and standard deviation `scale`, given that it lies in
// [low, high]. The bounds are in the units of the values, and may be infinite.
template <typename T>
struct TruncatedNormal {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "truncated_normal";
  using Value = T;

  T loc = 0;
  T scale = 1;
  T low = -2;
  T high = 2;

  // The default bounds suit only the standard normal, so a loc or a scale comes
  // with both bounds: TruncatedNormal<float>{100, 15} does not compile.
  constexpr TruncatedNormal() = default;
  PHILOX_FORCE_INLINE constexpr TruncatedNormal(T mean, T deviation, T least,
                                                T most)
      : loc(mean), scale(deviation), low(least), high(most) {}

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("loc", loc, Finite<T>());
    visit("scale", scale, Positive<T>());
    visit("low", low, NotNan<T>());
    visit("high", high, NotNan<T>());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(read(low) < read(high), "low must be below high");
    internal::RequireFiniteValues<T>(read(loc), read(scale), 10, require);
  }

  using X = math::Exact<T>;

  // Inversion needs an eighth of the normal's mass to keep its precision. With
  // less, an offset from the bound nearer the mean is proposed, as in Robert,
  // "Simulation of truncated normal variables" (1995). Half or more are kept.
  enum class Method { kInversion, kUniformOffset, kExponentialOffset };

  struct Sampler {
    using Word = internal::UnsignedLike<T>;
    using Lane = Word;
    static constexpr int kMaxWords = 2;
    Method method;
    X origin, step;  // A value is origin + step * s.
    X bottom, top;
    // For inversion, twice the mass below, within and above the bounds. For an
    // offset, the c of its chance exp(-(c0 + c1 s + c2 s^2)) of being kept.
    Array<X, 3> c;
    X longest;  // The offset of the far bound.

    PHILOX_FORCE_INLINE int words() const {
      return method == Method::kInversion ? 1 : 2;
    }

    template <typename U>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 2>& w) const {
      Trial<typename U::Float> trial;
      auto& [s, accepted] = trial;
      if (method == Method::kInversion) {
        s = math::NormalQuantile(
            Fma(math::UnitOpen(w[0]), c[1], c[0]),
            Fma(math::UnitOpen(w[0] ^ ~Word{0}), c[1], c[2]));
        accepted = true;
      } else {
        s = method == Method::kUniformOffset
                ? math::UnitBelowOne(w[0])
                : internal::ExponentialVariate(w[0]);
        accepted = s <= longest && internal::ExponentialVariate(w[1]) >=
                                       Fma(Fma(s, c[2], c[1]), s, c[0]);
      }
      s = AtLeast(AtMost(Fma(s, step, origin), top), bottom);
      return trial;
    }
  };

  PHILOX_FORCE_INLINE Sampler Prepare() const {
    using Wide = math::Exact<double>;
    const auto wide = [](X x) { return x.template ConvertTo<double>(); };
    const auto narrow = [](Wide x) { return x.ConvertTo<T>(); };
    const Wide sigma = wide(scale);
    const Wide a = (wide(low) - wide(loc)) / sigma;
    const Wide b = (wide(high) - wide(loc)) / sigma;
    const Wide below = math::NormalTail(-a) * 2;
    const Wide above = math::NormalTail(b) * 2;
    const Wide within = 2 - below - above;
    constexpr T kLargest = math::Format<T>::kLargest;
    // The sums give a zero the sign that AtMost and AtLeast ask for.
    const X bottom = AtLeast(-(0 - X(low)), -kLargest);
    const X top = AtMost(X(high) + 0, kLargest);
    if (within >= 0.25) {
      return {Method::kInversion,
              loc,
              scale,
              bottom,
              top,
              {narrow(below), narrow(within), narrow(above)},
              0};
    }

    const bool upward = below > above;
    const X origin = upward ? low : high;
    const Wide length = wide(high) - wide(low);
    const Wide width = length / sigma;
    const Wide near = AtMost(upward ? a : -b, 1e150);
    const Wide rate = (near + Sqrt(Fma(near, near, 4))) * 0.5;
    if (width * rate <= 1) {
      // ((near + width s)^2 - peak^2) / 2, where the density is highest at
      // peak.
      const Wide c0 = near < 0 ? near * near * 0.5 : 0;
      return {Method::kUniformOffset,
              origin,
              narrow(upward ? length : -length),
              bottom,
              top,
              {narrow(c0), narrow(near * width), narrow(width * width * 0.5)},
              1};
    }
    // (near + s / rate - rate)^2 / 2 = (s - 1)^2 / (2 rate^2).
    const X c0 = narrow(0.5 / (rate * rate));
    return {Method::kExponentialOffset,
            origin,
            narrow((upward ? sigma : -sigma) / rate),
            bottom,
            top,
            {c0, c0 * -2, c0},
            narrow(AtMost(width * rate, 100))};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_TRUNCATED_NORMAL_H_

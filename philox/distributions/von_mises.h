#ifndef PHILOX_DISTRIBUTIONS_VON_MISES_H_
#define PHILOX_DISTRIBUTIONS_VON_MISES_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/exp.h"
#include "philox/math/sincos.h"

namespace philox {

// An angle in [-pi, pi], with a density in proportion to exp(kappa cos(x -
// mu)).
template <typename T>
struct VonMises {
  static_assert(internal::kIsFloat<T>, "T must be float or double.");
  static constexpr const char* kName = "vonmises";
  static constexpr const char* kTypeName = "VonMises";
  static constexpr const char* kDoc =
      "An angle in [-pi, pi], with a density in proportion to exp(kappa cos(x "
      "- mu)).";
  static constexpr const char* kMethod = "Best-Fisher, in half angles";
  static constexpr const char* kAccuracy = "16 ULP of x - mu";
  using Value = T;

  T mu = 0;
  T kappa = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    constexpr bool kSingle = sizeof(T) == 4;
    visit("mu", mu,
          Required(kSingle
                       ? Limits<T>{-1e7f, 1e7f, "from -1e7 to 1e7 for float32"}
                       : Limits<T>{static_cast<T>(-1e15), static_cast<T>(1e15),
                                   "from -1e15 to 1e15"}));
    visit("kappa", kappa, UpToHuge<T>());
  }

  // Best and Fisher, "Efficient simulation of the von Mises distribution"
  // (1979). The proposal is a wrapped Cauchy: tan((x - mu) / 2) = s tan(a), for
  // a uniform angle a. Its chance is c exp(1 - c), where c = least_c / (cos^2 a
  // + s^2 sin^2 a). The paper works with cos(x - mu), which rounds to 1 at a
  // large kappa. At least 65% of attempts succeed.
  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 2, FirstTry::kLikeTheRest>;
    X mu;  // Within 3 pi / 2 of 0.
    X s, least_c;

    template <typename U>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 2>& w) const {
      using F = typename U::Float;
      const F u = math::UnitOpen(w[0] << 1);
      const F sine = math::SinHalfPi(u) * s;
      const F cosine = math::SinHalfPi(1 - u);
      const F c = least_c / Fma(sine, sine, cosine * cosine);
      const F small =
          math::Atan(AtMost(sine, cosine) / AtLeast(sine, cosine)) * 2;
      const F x =
          math::FlipSign(Select(sine > cosine, kPi - small, small), w[0]) + mu;
      const F wrapped = Select(
          Abs(x) > kPi, x - math::FlipSign(F(2 * kPi), math::ToBits(x)), x);
      return Trial<F>{
          AtLeast(AtMost(wrapped, kUnderPi), -kUnderPi),
          math::UnitOpen(w[1]) * kInverseE < c * math::ExpOfNegative(-c)};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(mu));
    // 2 pi is 2 kPi + kRest.
    constexpr T kRest =
        sizeof(T) == 4 ? -0x1.777a5cp-23 : 0x1.1a62633145c07p-52;
    const X turns = math::Round(read(mu) * (1 / (2 * kPi)));
    // Any least_c gives the right law. This is close to the paper's best one.
    const X least_c = 0.5f + 0.5f / Fma(read(kappa), 3, 1);
    return Sampler<X>{Fma(turns, -kRest, Fma(turns, -2 * kPi, read(mu))),
                      1 / Sqrt(read(kappa) * 2 / least_c + 1), least_c};
  }

 private:
  static constexpr auto kPi = static_cast<T>(0x1.921fb54442d18p1);
  // The float that is nearest to pi lies above it.
  static constexpr T kUnderPi = sizeof(T) == 4 ? 0x1.921fb4p1 : kPi;
  static constexpr auto kInverseE = static_cast<T>(0x1.78b56362cef38p-2);
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_VON_MISES_H_

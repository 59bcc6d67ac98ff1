#ifndef PHILOX_DISTRIBUTIONS_ZIPF_H_
#define PHILOX_DISTRIBUTIONS_ZIPF_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {

// k from 1, with a chance in proportion to k^-a. As in NumPy, k stays below
// 2^63.
template <typename T>
struct Zipf {
  static_assert(internal::kIsSame<Canonical<T>, int64_t>, "T must be int64_t.");
  static constexpr const char* kName = "zipf";
  static constexpr const char* kDoc =
      "k from 1, with a chance in proportion to k^-a. As in NumPy, k stays "
      "below 2^63.";
  static constexpr const char* kMethod = "rejection-inversion";
  static constexpr const char* kAccuracy =
      "exact, in float64; past 10^13, some whole numbers are skipped";
  using Value = Canonical<T>;

  double a = 2;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("a", a,
          Required(Limits<double>{1 + 0x1p-52, math::Format<double>::kLargest,
                                  "finite and above 1"}));
  }

  // Hormann and Derflinger, "Rejection-inversion to generate variates from
  // monotone discrete distributions" (1996). The hat has an area of 1 for k =
  // 1, and then is x^-a. Between k - 1/2 and k + 1/2 its area is a little over
  // k^-a, and the excess, at the left, is rejected. That strip is narrower than
  // squeeze / k^2. At least 98% of attempts succeed.
  template <typename X>
  struct Sampler {
    using Kind = Retrying<uint64_t, 1, FirstTry::kFast>;
    X b, inverse;                  // a - 1, and 1 / b.
    math::ExpAndExpm1<X> at_most;  // Of log(kMost^-b).
    X tail;                        // The hat's area from 3/2 on.
    X squeeze;

    PHILOX_FORCE_INLINE int fast_words() const { return 1; }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 1, kFast>& w) const {
      using F = typename U::Float;
      // The area beyond x is (x^-b - kMost^-b) / b.
      const F area = math::UnitOpen(w[0]) * (tail + 1);
      const F log_power = math::Log(math::ReduceForLog1p(
          Fma(area, b, at_most.expm1), Fma(area, b, at_most.exp)));
      const F x =
          math::Clamp(math::Exp2(log_power * (inverse * -math::kLog2E<double>)),
                      1.5, kMost);
      const F k = math::Floor(AtMost(x, kSurely) + 0.5);
      const auto is_one = area >= tail;
      auto accepted =
          is_one || k == kSurely || (x - k + 0.5) * (k * k) > squeeze;
      if constexpr (!kFast) {
        // The area from x to k + 1/2, times b k^a, in a form that does not
        // cancel.
        const F part = math::Expm1(math::Log1p((x - k) / k) * -b) -
                       math::Expm1(math::Log1p(0.5 / k) * -b);
        accepted = accepted || part * k <= b;
      }
      return Trial<U>{Select(is_one, U(1), math::Truncate(x + 0.5)), accepted};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(a));
    constexpr double kLogOfMost = 63 * math::kLn2<double>;
    constexpr double kLogOfThreeHalves = 0x1.9f323ecbf984cp-2;
    const X b = read(a) - 1;
    const X inverse = 1 / b;
    const auto at_most = math::ExpWithExpm1(b * -kLogOfMost);
    return Sampler<X>{
        b, inverse, at_most,
        (math::Expm1(b * -kLogOfThreeHalves) - at_most.expm1) * inverse,
        read(a) * (read(a) + 1) * 0.05};
  }

 private:
  static constexpr double kMost = 0x1p63 - 1024;
  // From here on, the rejected strip is too narrow for a double to fall in.
  static constexpr double kSurely = 0x1p26;
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_ZIPF_H_

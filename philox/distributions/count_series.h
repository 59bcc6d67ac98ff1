// Inverts a count's distribution function in constant time, and knows when the
// result is beyond doubt. Giles does the like for Poisson in "Algorithm 955:
// approximation of the inverse Poisson cumulative distribution function"
// (2016).

#ifndef PHILOX_DISTRIBUTIONS_COUNT_SERIES_H_
#define PHILOX_DISTRIBUTIONS_COUNT_SERIES_H_

#include "philox/math/gaussian.h"
#include "philox/math/lanes.h"
#include "philox/math/polynomial.h"
#include "philox/portability.h"
#include "philox/sampler.h"

namespace philox::internal {

// With z the normal quantile of a uniform, the count is the integer nearest to
//
//   mean + sigma z + s (z^2 - 1) / 6
//        + ((s^2 - 3) z^3 + (3 - 7 s^2) z) / (144 sigma)
//        + s (9 - s^2) (3 z^4 + 7 z^2 - 16) / (6480 sigma^2) + ...
//
// where s is 1 - 2 p, or 1 for Poisson. That is the Cornish-Fisher series on
// cumulants with Sheppard's corrections.
template <typename X>
struct CountSeries {
  using T = typename X::Element;
  Array<X, 5> c;  // By power of z.
  X sigma;
  X left_out;  // The terms left out are under this times z^6 + 16.

  // The series is of the count less any integer; `rest` is what that leaves of
  // the mean.
  PHILOX_FORCE_INLINE static CountSeries For(X rest, X variance, X s) {
    const X sigma = Sqrt(AtLeast(variance, 1));
    const X inverse = 1 / sigma;
    const X inverse2 = inverse * inverse;
    const X first = s * (T{1} / 6);
    const X second = inverse * (T{1} / 144);
    const X third = Fma(-s, s, 9) * s * (T{1} / 6480) * inverse2;
    // Found by search, with a tenth to spare, and checked by a test. It holds
    // for |z| < 3.3 from a variance of 4, and for |z| < 8.3 from 12.
    constexpr T kLeftOut = 0x1.6p-10;
    return {
        {Fma(third, -16, rest - first), Fma(Fma(s * s, -7, 3), second, sigma),
         Fma(third, 7, first), Fma(s, s, -3) * second, third * 3},
        sigma,
        inverse2 * inverse * kLeftOut};
  }

  // The nearest integer, accepted unless an error could make it another. That
  // of z must be under z_error (z^6 + 16).
  template <typename F>
  PHILOX_FORCE_INLINE Trial<typename F::Unsigned> Round(F z, T z_error) const {
    const F x = math::Horner(z, c);
    const F rounded = x + math::kRounder<T>;
    const F off = Abs(x - (rounded - math::kRounder<T>));
    const F cube = z * z * z;
    const F doubt = Fma(F(sigma), z_error, left_out);
    return {math::IntegerIn(rounded),
            Fma(Fma(cube, cube, 16), doubt, off) < 0.5f};
  }

  // The same from twice the uniform, leaving out the far tails.
  template <typename F>
  PHILOX_FORCE_INLINE Trial<typename F::Unsigned> Guess(F twice_u,
                                                        T z_error) const {
    const auto [z, central] = math::CentralQuantile(twice_u, 2 - twice_u);
    const auto [count, sure] = Round(z, z_error);
    return {count, sure && central};
  }
};

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_COUNT_SERIES_H_

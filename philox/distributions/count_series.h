// Inverts a count's distribution function in constant time, and knows when the
// result is beyond doubt. Giles does the like for Poisson in "Algorithm 955:
// approximation of the inverse Poisson cumulative distribution function"
// (2016).

#ifndef PHILOX_DISTRIBUTIONS_COUNT_SERIES_H_
#define PHILOX_DISTRIBUTIONS_COUNT_SERIES_H_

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
// cumulants with Sheppard's corrections. A float stops there, and a double has
// two more terms.
template <typename X>
struct CountSeries {
  using T = typename X::Element;
  static constexpr int kDegree = sizeof(T) == 4 ? 4 : 6;
  Array<X, kDegree + 1> c;  // By power of z.
  X sigma;
  // The terms left out are under this times Growth(z), for |z| < 3.3 from a
  // variance of 1, and for |z| < 8.3 from 12.
  X left_out;

  // The caller may take any integer off the count, to keep its fraction. `rest`
  // is what that leaves of the mean.
  PHILOX_FORCE_INLINE static CountSeries For(X rest, X variance, X s) {
    const X sigma = Sqrt(AtLeast(variance, 1));
    const X inverse = 1 / sigma;
    const X inverse2 = inverse * inverse;
    const X inverse3 = inverse2 * inverse;
    const X t = s * s;
    const X first = s * (T{1} / 6);
    const X second = inverse * (T{1} / 144);
    const X third = (9 - t) * s * (T{1} / 6480) * inverse2;
    // The factor 2^-9 of left_out is the smallest that a search over means and
    // quantiles allowed, plus a seventh. tests/distributions/counts_test.cc
    // checks it.
    CountSeries series = {
        {Fma(third, -16, rest - first), Fma(Fma(t, -7, 3), second, sigma),
         Fma(third, 7, first), (t - 3) * second, third * 3},
        sigma,
        inverse3 * 0x1p-9f};
    if constexpr (kDegree == 6) {
      const X fourth = inverse3 * (1.0 / 622080);
      const X fifth = inverse2 * inverse2 * s * (1.0 / 6531840);
      // The series' next two terms. That in 1 / sigma^3 has the odd powers of
      // z, and that in s / sigma^4 the even ones. The coefficient of each power
      // is a quadratic in s^2. tools/count_series.py derives them.
      auto& c = series.c;
      c[0] = Fma(Quadratic(t, 8640, -14208, 1472), fifth, c[0]);
      c[1] = Fma(Quadratic(t, 4887, 6282, -433), fourth, c[1]);
      c[2] = Fma(Quadratic(t, -66555, -15546, -923), fifth, c[2]);
      c[3] = Fma(Quadratic(t, -324, -2124, 256), fourth, c[3]);
      c[4] = Fma(Quadratic(t, 5805, 5238, -243), fifth, c[4]);
      c[5] = Quadratic(t, -351, -486, 9) * fourth;
      c[6] = Quadratic(t, 2700, 936, 12) * fifth;
      series.left_out = series.left_out * inverse2;
    }
    return series;
  }

  // z^(kDegree + 2) + 16.
  template <typename F>
  PHILOX_FORCE_INLINE static F Growth(F z) {
    const F root = z * z * (kDegree == 4 ? z : z * z);
    return Fma(root, root, 16);
  }

  // The nearest integer, accepted unless an error could make it another. That
  // of z must be under z_error times Growth(z).
  template <typename F>
  PHILOX_FORCE_INLINE Trial<typename F::Unsigned> Round(F z, T z_error) const {
    const F x = math::Horner(z, c);
    const F rounded = x + math::kRounder<T>;
    const F off = Abs(x - (rounded - math::kRounder<T>));
    const F doubt = Fma(F(sigma), z_error, left_out);
    return {math::IntegerIn(rounded), Fma(Growth(z), doubt, off) < 0.5f};
  }

 private:
  PHILOX_FORCE_INLINE static X Quadratic(X t, T c0, T c1, T c2) {
    return math::Horner(t, Array<T, 3>{c0, c1, c2});
  }
};

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_COUNT_SERIES_H_

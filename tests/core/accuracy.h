// Errors of the library's math against long double.

#ifndef PHILOX_TESTS_CORE_ACCURACY_H_
#define PHILOX_TESTS_CORE_ACCURACY_H_

#include <algorithm>
#include <cmath>
#include <limits>

#include "philox/distributions/normal.h"

namespace philox::test {

inline const long double kHalfPi = std::acos(0.0L);

// In units in the last place of a T as large as `scale`.
template <typename T>
double UlpError(T got, long double want, long double scale) {
  using Limits = std::numeric_limits<T>;
  const int exponent = std::max(std::ilogb(scale), Limits::min_exponent - 1);
  return static_cast<double>(
      std::ldexp(std::abs(got - want), Limits::digits - 1 - exponent));
}

template <typename T>
double UlpError(T got, long double want) {
  return UlpError(got, want, want);
}

// The larger error of a pair of normals, in ULP of their radius, against the
// exact transform of the same rounded uniforms.
template <typename Word>
double NormalError(Word radius_word, Word angle_word) {
  const math::Exact<Word> a = radius_word;
  const math::Exact<Word> b = angle_word;
  const long double u = math::UnitOpen(a).raw;
  const long double angle = kHalfPi * math::UnitSigned(b).raw;
  const bool negative = angle_word % 2 != 0;
  const long double r = (negative ? -1 : 1) * std::sqrt(-2 * std::log(u));
  const auto z = variates::NormalPair::From(a, b);
  return std::max(UlpError(z[0].raw, r * std::cos(angle), r),
                  UlpError(z[1].raw, r * std::sin(angle), r));
}

}  // namespace philox::test

#endif  // PHILOX_TESTS_CORE_ACCURACY_H_

// Evaluates the fits of philox/math/coefficients.h.

#ifndef PHILOX_MATH_POLYNOMIAL_H_
#define PHILOX_MATH_POLYNOMIAL_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"

namespace philox::math {

template <typename Fit, typename T, int kScale>
PHILOX_FORCE_INLINE constexpr auto ScaledCoefficients() {
  auto c = [] {
    if constexpr (sizeof(T) == 4) {
      return Fit::Float();
    } else {
      return Fit::Double();
    }
  }();
  for (int i = 0; i < c.size(); ++i) c[i] *= kScale;
  return c;
}

template <typename Fit, int kScale>
inline constexpr auto kHostDoubles = ScaledCoefficients<Fit, double, kScale>();
#ifdef __CUDACC__
template <typename Fit, int kScale>
static __constant__ decltype(Fit::Double()) device_doubles =
    ScaledCoefficients<Fit, double, kScale>();
#endif

// Fit::Double() times kScale, in memory. A double does not fit in a GPU
// instruction, and costs two moves as a literal but one load from there.
template <typename Fit, int kScale = 1>
PHILOX_FORCE_INLINE const auto& Doubles() {
#ifdef __CUDA_ARCH__
  return device_doubles<Fit, kScale>;
#else
  return kHostDoubles<Fit, kScale>;
#endif
}

template <typename F, typename T, int N>
PHILOX_FORCE_INLINE F Horner(F x, const Array<T, N>& c) {
  F sum = c[N - 1];
  PHILOX_UNROLL
  for (int i = N - 2; i >= 0; --i) sum = Fma(sum, x, c[i]);
  return sum;
}

// The same as two interleaved chains, for the even and the odd powers. One long
// chain would leave a CPU waiting on each step.
template <typename F, typename T, int N>
PHILOX_FORCE_INLINE F SplitHorner(F x, const Array<T, N>& c) {
  static_assert(N % 2 == 0);
  const F square = x * x;
  F even = c[N - 2];
  F odd = c[N - 1];
  PHILOX_UNROLL
  for (int i = N - 4; i >= 2; i -= 2) {
    even = Fma(even, square, c[i]);
    odd = Fma(odd, square, c[i + 1]);
  }
  // The largest terms come last, which keeps the error to Horner's.
  return Fma(Fma(Fma(odd, x, even), x, c[1]), x, c[0]);
}

// kScale * P(x), where kScale is plus or minus a power of two.
template <typename Fit, int kScale = 1, typename F>
PHILOX_FORCE_INLINE F Polynomial(F x) {
  using T = typename F::Element;
  if constexpr (sizeof(T) == 8) {
    if constexpr (decltype(Fit::Double())::size() >= 20) {
      return SplitHorner(x, Doubles<Fit, kScale>());
    } else {
      return Horner(x, Doubles<Fit, kScale>());
    }
  } else {
    constexpr auto kCoefficients = ScaledCoefficients<Fit, T, kScale>();
    return Horner(x, kCoefficients);
  }
}

}  // namespace philox::math

#endif  // PHILOX_MATH_POLYNOMIAL_H_

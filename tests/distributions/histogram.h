// Goodness of fit against distribution functions that are not ours.

#ifndef PHILOX_TESTS_DISTRIBUTIONS_HISTOGRAM_H_
#define PHILOX_TESTS_DISTRIBUTIONS_HISTOGRAM_H_

#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "philox/kernels/dtype.h"
#include "tests/support/cases.h"

namespace philox::test {

// A distribution, and what Boost.Math says of it.
struct Law {
  // Where values pile up against a bound, their grid is coarser than the
  // type's, as a uniform's is. Only the other tails are followed all the way.
  enum Tails { kNeither = 0, kLower = 1, kUpper = 2, kBoth = 3 };

  Case sampler;
  std::function<long double(long double)> cdf;
  Tails tails;
  double most_draws = INFINITY;  // That it can be tested with.
};

// Every distribution and real type, at ordinary and extreme parameters.
std::vector<Law> AllLaws();

// An integer that sorts as the values do, and counts them.
template <typename T>
PHILOX_DEVICE_INLINE uint64_t OrderOf(T value) {
  using Bits = internal::UnsignedLike<T>;
  constexpr Bits kSign = Bits{1} << (8 * sizeof(T) - 1);
  const auto bits = internal::BitCast<Bits>(value);
  if constexpr (internal::kIsFloat<T> || internal::kIsFloat16<T>) {
    return static_cast<Bits>(bits >= kSign ? ~bits : bits | kSign);
  } else {
    return static_cast<T>(-1) < T{1} ? static_cast<Bits>(bits ^ kSign) : bits;
  }
}

// Calls `visit` with a zero of `dtype`, if that is real.
template <typename Visit>
void VisitReal(DType dtype, const Visit& visit) {
  VisitDType(dtype, [&](auto zero) {
    if constexpr (!internal::kIsComplex<decltype(zero)>) visit(zero);
  });
}

// About 64 equal bins, and one for each decade of the tails. Each ends on a
// value of the output type, and has the mass that rounds to its values.
struct Histogram {
  static constexpr int kMaxBins = 128;

  Histogram(const Law& law, double draws);

  // The first bin whose last order is at least `order`.
  PHILOX_DEVICE_INLINE int BinOf(uint64_t order) const {
    int bin = 0;
    for (int step = kMaxBins / 2; step != 0; step /= 2) {
      bin += last[bin + step - 1] < order ? step : 0;
    }
    return bin;
  }

  int bins = 0;
  uint64_t last[kMaxBins];
  double mass[kMaxBins];
};

// The chance of a chi-square at least as large as that of `counts`.
double PValue(const std::vector<double>& counts, const double* mass);
// For equal masses.
double PValue(const std::vector<double>& counts);

// Over some hundred seeded checks, this leaves room for chance.
inline constexpr double kRejectBelow = 1e-6;

}  // namespace philox::test

#endif  // PHILOX_TESTS_DISTRIBUTIONS_HISTOGRAM_H_

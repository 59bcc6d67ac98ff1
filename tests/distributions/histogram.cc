#include "tests/distributions/histogram.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <limits>
#include <numeric>

namespace philox::test {
namespace {

template <typename T>
constexpr bool kInexact = internal::kIsFloat<T> || internal::kIsFloat16<T>;

template <typename T>
long double ValueOf(uint64_t order) {
  using Bits = internal::UnsignedLike<T>;
  // OrderOf flips the same bits for all values on one side of zero.
  const bool upper = order >> (8 * sizeof(T) - 1) != 0;
  const uint64_t flipped = kInexact<T> && !upper ? ~uint64_t{0} : OrderOf(T{});
  const T value = internal::BitCast<T>(static_cast<Bits>(order ^ flipped));
  if constexpr (internal::kIsFloat16<T>) {
    return static_cast<float>(value);
  } else {
    return value;
  }
}

template <typename T>
std::pair<uint64_t, uint64_t> FiniteOrders() {
  if constexpr (internal::kIsFloat16<T>) {
    return {OrderOf(T{0x8000 | (T::kInfinity - 1)}),
            OrderOf(T{T::kInfinity - 1})};
  } else {
    return {OrderOf(std::numeric_limits<T>::lowest()),
            OrderOf(std::numeric_limits<T>::max())};
  }
}

std::vector<long double> Quantiles(Law::Tails tails, double draws) {
  std::vector<long double> quantiles;
  for (int i = 1; i < 64; ++i) quantiles.push_back(i / 64.0L);
  for (int decade = 3; std::pow(10, decade) * 50 < draws; ++decade) {
    const long double tail = std::pow(10.0L, -decade);
    if (decade == 3 || (tails & Law::kLower) != 0) quantiles.push_back(tail);
    if (decade == 3 || (tails & Law::kUpper) != 0) {
      quantiles.push_back(1 - tail);
    }
  }
  std::sort(quantiles.begin(), quantiles.end());
  return quantiles;
}

template <typename T>
void Build(const Law& law, double draws, Histogram& histogram) {
  const auto through = [&](uint64_t order) {
    return law.cdf(kInexact<T>
                       ? ValueOf<T>(order) / 2 + ValueOf<T>(order + 1) / 2
                       : ValueOf<T>(order));
  };
  const auto [lowest, highest] = FiniteOrders<T>();
  long double so_far = 0;
  for (const long double quantile : Quantiles(law.tails, draws)) {
    uint64_t low = lowest;
    for (uint64_t high = highest; low < high;) {
      const uint64_t middle = low + (high - low) / 2;
      through(middle) < quantile ? low = middle + 1 : high = middle;
    }
    // Both sides of that value, in case it holds much of the mass alone.
    for (uint64_t edge = std::max(low, lowest + 1) - 1;
         edge <= low && edge < highest; ++edge) {
      const long double total = through(edge);
      // What would round up to an open bound, or down to -0, stays on its side.
      const bool pinned = kInexact<T> && (law.cdf(ValueOf<T>(edge + 1)) >= 1 ||
                                          ValueOf<T>(edge + 1) == 0);
      if (pinned || std::min(total - so_far, 1 - total) * draws < 20) continue;
      histogram.last[histogram.bins] = edge;
      histogram.mass[histogram.bins++] = static_cast<double>(total - so_far);
      so_far = total;
      break;
    }
  }
  histogram.mass[histogram.bins++] = static_cast<double>(1 - so_far);
}

}  // namespace

Histogram::Histogram(const Law& law, double draws) {
  std::fill(std::begin(last), std::end(last), UINT64_MAX);
  VisitReal(law.sampler.schema().value.dtype,
            [&](auto zero) { Build<decltype(zero)>(law, draws, *this); });
}

double PValue(const std::vector<double>& counts, const double* mass) {
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  double chi_square = 0;
  for (size_t i = 0; i < counts.size(); ++i) {
    chi_square += std::pow(counts[i] - total * mass[i], 2) / (total * mass[i]);
  }
  return boost::math::gamma_q(static_cast<double>(counts.size() - 1) / 2,
                              chi_square / 2);
}

double PValue(const std::vector<double>& counts) {
  const std::vector<double> equal(counts.size(),
                                  1 / static_cast<double>(counts.size()));
  return PValue(counts, equal.data());
}

}  // namespace philox::test

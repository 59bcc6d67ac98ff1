// Rejection is exact only if the hat covers the probabilities, the squeeze lies
// under them, and they are computed right. No histogram could show a gap of
// 1e-5.

#include "philox/distributions/count_rejection.h"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <cmath>

#include "gtest/gtest.h"

namespace philox::internal {
namespace {

using X = math::Exact<double>;

template <bool kBinomial, typename Exact>
void CheckHat(double n, double p, const Exact& exact) {
  const auto hat = CountRejection<kBinomial>::For(n, p);
  const auto chance = [&](double offset, double u) {
    return std::exp(hat.LogChance(X(offset), X(1 / (0.5 - std::abs(u)))).raw);
  };
  // The u at which Offset gives `offset`: a root of a quadratic.
  const auto u_at = [&](double offset) {
    const double x = std::abs(offset - hat.fraction.raw);
    const double s = 2 * hat.a.raw + hat.b.raw / 2 + x;
    return x / (s + std::sqrt(s * s - 2 * hat.b.raw * x));
  };
  const double sigma = boost::math::standard_deviation(exact);
  const double step = std::ceil(sigma / 100);
  const double first = std::max(-hat.base.raw, -std::ceil(8 * sigma));
  const double last = std::min(hat.room.raw, 8 * sigma);
  double kept = 0;
  for (int i = 0; first + i * step <= last; ++i) {
    const double offset = first + i * step;
    // The chance grows with |u|, so its extremes are at the ends of the cell.
    const double near = std::abs(offset - hat.fraction.raw) < 0.5
                            ? 0
                            : std::min(u_at(offset - 0.5), u_at(offset + 0.5));
    const double far = std::max(u_at(offset - 0.5), u_at(offset + 0.5));
    ASSERT_LE(chance(offset, far), 1) << n << " " << p << " " << offset;
    if (near <= 0.43) {
      ASSERT_GE(chance(offset, near), hat.squeeze.raw)
          << n << " " << p << " " << offset;
    }
    // The density of proposals times the chance must follow the probability.
    const double mass = chance(offset, 0) / (4 * hat.a.raw + hat.b.raw);
    const auto ratio = static_cast<double>(
        mass / boost::math::pdf(exact, hat.base.raw + offset));
    if (i == 0) kept = ratio;
    // Boost's own error grows with the count.
    ASSERT_NEAR(ratio / kept, 1, 1e-12 + n * 1e-17)
        << n << " " << p << " " << offset;
  }
  EXPECT_GT(kept, 0.7);
}

TEST(CountRejection, IsExactForPoisson) {
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    const double mean =
        i < 2500 ? 24 + i * 0.0313 : 100 * std::pow(1.06, i - 2500);
    CheckHat<false>(mean, 0,
                    boost::math::poisson_distribution<long double>(mean));
  }
}

TEST(CountRejection, IsExactForTheBinomial) {
  for (const double p : {0.5, 0.47, 0.4, 0.31, 0.2, 0.1, 0.013, 1e-6}) {
    for (int i = 0; i < 500 && !HasFailure(); ++i) {
      const double mean =
          i < 400 ? 24 + i * 0.173 : 90 * std::pow(1.15, i - 400);
      const double n = std::ceil(mean / p);
      CheckHat<true>(n, p,
                     boost::math::binomial_distribution<long double>(n, p));
    }
  }
}

}  // namespace
}  // namespace philox::internal

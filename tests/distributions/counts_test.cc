// Poisson and binomial counts are exact only if each step of the distribution
// function is in its place. No histogram could show one that is 1e-6 off, so
// these tests aim uniforms at the steps that Boost computes.

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <cmath>
#include <random>

#include "gtest/gtest.h"
#include "philox/distributions/binomial.h"
#include "philox/distributions/poisson.h"

namespace philox::internal {
namespace {

namespace bm = boost::math;
using Real = long double;
using X = math::Exact<double>;
using U = math::Exact<uint64_t>;

struct Step {
  uint64_t count;
  Real through, beyond;  // The mass up to and with `count`, and the rest.
};

// About 60 steps, out to where a 52-bit uniform ends.
template <typename Sampler, typename Exact, typename Check>
void CheckSteps(const Sampler& sampler, const Exact& exact,
                const Check& check) {
  const Real mean = bm::mean(exact);
  const Real sigma = bm::standard_deviation(exact);
  const auto stride = static_cast<uint64_t>(std::ceil(sigma / 4));
  for (auto k = static_cast<uint64_t>(std::max<Real>(mean - 8.3 * sigma, 0));
       !testing::Test::HasFailure(); k += stride) {
    const Step step = {k, bm::cdf(exact, k), bm::cdf(bm::complement(exact, k))};
    if (step.beyond < 0x1p-52 || k + stride > bm::support(exact).second) break;
    if (step.through > 0x1p-52) check(sampler, step);
  }
}

// Means from 0.01 to 3e7, and most where the methods meet.
template <typename Check>
void CheckLaws(const Check& check) {
  std::mt19937_64 random(130);
  const auto between = [&](double low, double high) {
    return low * std::pow(high / low, math::UnitOpen(U(random())).raw);
  };
  // The worst of three million walks from zero.
  CheckSteps(Prepare(Binomial<int64_t>{51, 0.46576}),
             bm::binomial_distribution<Real>(51, 0.46576), check);
  for (int i = 0; i < 400; ++i) {
    const double mean = i % 40 == 0  ? between(1e6, 3e7)
                        : i % 4 == 0 ? between(0.01, 1e6)
                                     : between(1, 60);
    // Past 10^8 trials, Boost's own error would show.
    const double p = between(i % 3 == 0 && mean < 1e4 ? 1e-4 : 0.2, 0.5);
    const double n = std::ceil(mean / p);
    SCOPED_TRACE(testing::Message() << "mean " << mean << ", p " << p);
    CheckSteps(Prepare(Poisson<int64_t>{mean}),
               bm::poisson_distribution<Real>(mean), check);
    CheckSteps(Prepare(Binomial<int64_t>{n, p}),
               bm::binomial_distribution<Real>(n, p), check);
  }
}

template <typename Sampler>
uint64_t CountAt(const Sampler& sampler, uint64_t bits) {
  const AttemptWords<U, 2> words = {{High(bits), Low(bits)}, 0};
  return sampler.Attempt(words).value.raw;
}

TEST(Counts, StepWhereTheDistributionFunctionDoes) {
  CheckLaws([](const auto& sampler, const Step& step) {
    // A walk from zero has an absolute error, and the others a relative one.
    const Real tail = std::min(step.through, step.beyond);
    const bool from_zero = sampler.WalksFromZero() && step.beyond > 0x1p-33;
    const Real slack = (from_zero ? 5e-14 : 0x1p-52) +
                       tail * 4e-15 * (8 + sampler.series.sigma.raw);
    if (tail < 8 * slack) return;
    const auto count_at = [&](Real u) {
      return CountAt(sampler, static_cast<uint64_t>(u * 0x1p64));
    };
    ASSERT_LE(count_at(step.through - slack), step.count);
    ASSERT_GT(count_at(step.through + slack), step.count);
  });
}

TEST(Counts, SeriesBoundsTheTermsThatItLeavesOut) {
  CheckLaws([](const auto& sampler, const Step& step) {
    const bm::normal_distribution<Real> normal;
    const auto z = static_cast<double>(
        step.through < 0.5 ? bm::quantile(normal, step.through)
                           : -bm::quantile(normal, step.beyond));
    if (sampler.variance < (std::abs(z) < 3.3 ? 1 : 12)) return;
    if (sampler.variance >= sampler.kExactSeriesVariance) return;
    ASSERT_FALSE(sampler.series.Round(X(z), 0x1p-51).accepted) << z;
  });
}

TEST(Counts, AFastTryIsRightWheneverItIsAccepted) {
  int accepted = 0;
  CheckLaws([&](const auto& sampler, const Step& step) {
    // Away from the step on each side, until fast tries are first accepted.
    const auto at = static_cast<int64_t>(step.through * 0x1p32);
    for (const int side : {-1, 1}) {
      for (int64_t apart = 0; apart < 1 << 28; apart += apart / 8 + 1) {
        const auto word = static_cast<uint64_t>(at + side * apart);
        if (word > UINT32_MAX) break;
        const auto fast = sampler.Attempt(FastWords<U, 2>{{word, 0}, 0});
        if (!fast.accepted) continue;
        ASSERT_EQ(fast.value.raw, CountAt(sampler, word << 32));
        ASSERT_EQ(fast.value.raw, CountAt(sampler, word << 32 | UINT32_MAX));
        ++accepted;
        break;
      }
    }
  });
  EXPECT_GT(accepted, 20000);
}

}  // namespace
}  // namespace philox::internal

// The laws of categorical, Dirichlet, dropout and stochastic rounding.

#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numeric>
#include <vector>

#include "gtest/gtest.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/philox.h"
#include "tests/distributions/histogram.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

constexpr State kState = State::FromSeed(140);
constexpr size_t kDraws = 1 << 22;

template <typename Op>
void ExpectMasses(const Op& op, std::vector<double> masses) {
  std::vector<int64_t> draws(kDraws);
  cpu::FillAt(op, kState, draws);
  std::vector<double> counts(masses.size());
  for (const int64_t draw : draws) ++counts.at(draw);
  const double total = std::accumulate(masses.begin(), masses.end(), 0.0);
  for (double& mass : masses) mass /= total;
  EXPECT_GT(PValue(counts, masses.data()), kRejectBelow);
  counts[0] *= 0.99;
  EXPECT_LT(PValue(counts, masses.data()), kRejectBelow);
}

TEST(Categorical, FollowsItsWeightsAtAnyScale) {
  for (const float unit : {1.0f, 0x1p-149f, 0x1p125f}) {
    const std::vector<float> weights = {7 * unit, unit, 3 * unit, 2 * unit};
    ExpectMasses(Categorical<float>::FromWeights(weights), {7, 1, 3, 2});
  }
  const std::vector<double> logits = {1000, 999, 990, 998.5};
  ExpectMasses(Categorical<double>::FromLogits(logits, 2),
               {1, std::exp(-0.5), std::exp(-5.0), std::exp(-0.75)});
}

TEST(Categorical, NeverDrawsTheImpossible) {
  const float logits[] = {-INFINITY, 0, 0, -INFINITY};
  const float weights[] = {0, 1, 1, 0};
  for (const auto& [state, expected] :
       {std::pair(kAllZeros, 1), {kAllOnes, 2}}) {
    EXPECT_EQ(CategoryFromLogitsAt(logits, 4, 1, state, 0), expected);
    EXPECT_EQ(CategoryFromWeightsAt(weights, 4, state, 0), expected);
  }
  EXPECT_EQ(CategoryFromLogitsAt(logits, 1, 1, kState, 0), INT64_MIN);
  EXPECT_EQ(CategoryFromWeightsAt(weights, 1, kState, 0), INT64_MIN);
  EXPECT_EQ(CategoryFromWeightsAt(logits, 2, kState, 0), INT64_MIN);
}

TEST(Categorical, TemperatureZeroTakesTheLargest) {
  const float logits[] = {1, 1.0000001f, -5};
  for (uint64_t i = 0; i < 100; ++i) {
    EXPECT_EQ(CategoryFromLogitsAt(logits, 3, 0, kState, i), 1);
  }
}

// Each share of a Dirichlet is a beta.
template <typename T>
void ExpectBetaShares(const std::vector<T>& alpha) {
  constexpr size_t kRows = 1 << 18;
  std::vector<T> x(kRows * alpha.size());
  cpu::FillAt(Dirichlet<T>{alpha}, kState, {x.data(), {kRows, alpha.size()}});
  const long double a = alpha[0];
  const long double b = std::accumulate(alpha.begin() + 1, alpha.end(), 0.0L);
  const Law law = {MakeCase(SchemaOf<Beta<T>>(), ""),
                   [=](long double v) {
                     return boost::math::ibeta(a, b, std::clamp(v, 0.0L, 1.0L));
                   },
                   Law::kBoth};
  const Histogram histogram(law, kRows);
  std::vector<double> counts(histogram.bins);
  for (auto row = x.begin(); row != x.end(); row += alpha.size()) {
    ASSERT_NEAR(std::accumulate(row, row + alpha.size(), 0.0), 1, 1e-6);
    ++counts[histogram.BinOf(OrderOf(*row))];
  }
  EXPECT_GT(PValue(counts, histogram.mass), kRejectBelow) << a;
}

TEST(Dirichlet, HasBetaShares) {
  ExpectBetaShares<float>({1, 2, 0.5});
  ExpectBetaShares<float>({1e-6f, 2e-6f, 1e-6f});
  ExpectBetaShares<float>({3, 1e9});
  ExpectBetaShares<double>({0.01, 0.02, 5});
  ExpectBetaShares<double>(std::vector<double>(40, 1e3));
}

TEST(Dropout, ScalesWhatItKeepsAndKeepsWhatIsNotFinite) {
  uint64_t kept = 0;
  while (ValueAt(Bernoulli{0.5}, kState, kept)) ++kept;
  EXPECT_EQ(DropoutAt(3.0, 0.5, kState, kept), 6);
  EXPECT_EQ(DropoutAt(Half{0xFBFF}, 0.5, kState, kept).bits, 0xFC00);
  EXPECT_EQ(DropoutAt(BFloat16{0xFFFF}, 0.5, kState, kept).bits, 0x7FFF);
  EXPECT_EQ(DropoutAt(INFINITY, 1, kState, 0), 0);
  EXPECT_EQ(DropoutAt(1e-40f, 0, kState, 0), 1e-40f);
}

// Over evenly spaced words, the mean is exactly the input.
template <typename H>
void ExpectUnbiased(float x) {
  double sum = 0;
  float least = INFINITY;
  float most = -INFINITY;
  for (uint32_t high = 0; high < 65536; ++high) {
    const auto y = static_cast<float>(
        StochasticRoundAt<H>(x, StateGiving({high << 16}), 0));
    sum += y;
    least = std::min(least, y);
    most = std::max(most, y);
  }
  EXPECT_EQ(sum / 65536, x);
  const auto bits = [](float y) {
    return static_cast<int>(math::RoundToFloat16<H>(math::Exact<float>(y)).raw &
                            0x7FFF);
  };
  EXPECT_LE(std::abs(bits(most) - bits(least)), 1) << x;
}

TEST(StochasticRound, IsUnbiasedBetweenNeighbours) {
  for (const float x : {0.0f, 1.0f, 0.1f, -3.14159f, 1.9999999f, 65500.0f,
                        0x1.234p-20f, -0x1.8p-30f}) {
    ExpectUnbiased<Half>(x);
    ExpectUnbiased<BFloat16>(x);
  }
  ExpectUnbiased<BFloat16>(1e-40f);
  EXPECT_EQ(StochasticRoundAt<Half>(1e9f, kAllOnes, 0).bits, 0x7BFF);
  EXPECT_EQ(StochasticRoundAt<BFloat16>(-3.4e38f, kAllOnes, 0).bits, 0xFF7F);
  EXPECT_EQ(StochasticRoundAt<Half>(-INFINITY, kState, 0).bits, 0xFC00);
  EXPECT_EQ(StochasticRoundAt<BFloat16>(-NAN, kState, 0).bits, 0x7FFF);
}

}  // namespace
}  // namespace philox::test

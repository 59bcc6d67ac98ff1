// The laws of draws that are vectors, or complex.

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <complex>
#include <functional>
#include <map>
#include <numeric>
#include <vector>

#include "gtest/gtest.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/ops/multivariate_normal/factor.h"
#include "tests/distributions/histogram.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

template <typename Op>
auto Rows(const Op& op, uint64_t rows, uint64_t size) {
  std::vector<typename Op::Value> values(rows * size);
  cpu::FillAt(op, State::FromSeed(150), {values.data(), {rows, size}});
  return values;
}

// Compares whole rows of counts with their joint chances. The rare ones share a
// bin.
void ExpectJointLaw(
    const std::vector<int64_t>& rows, size_t size,
    const std::function<double(const std::vector<int64_t>&)>& log_chance) {
  std::map<std::vector<int64_t>, double> seen;
  for (size_t i = 0; i < rows.size(); i += size) {
    ++seen[{&rows[i], &rows[i] + size}];
  }
  const double draws = static_cast<double>(rows.size()) / size;
  std::vector<double> counts = {0};
  std::vector<double> mass = {1};
  for (const auto& [row, count] : seen) {
    const double chance = std::exp(log_chance(row));
    ASSERT_GT(chance, 0);
    if (chance * draws < 30) {
      counts[0] += count;
      continue;
    }
    counts.push_back(count);
    mass.push_back(chance);
    mass[0] -= chance;
  }
  ASSERT_GT(counts.size(), 100u);
  EXPECT_GT(PValue(counts, mass.data()), kRejectBelow);
}

double LogChoose(double n, double k) {
  return k > n
             ? -INFINITY
             : std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

TEST(Multinomial, HasItsJointLaw) {
  for (const auto& each :
       {std::pair{9, std::vector{0.1, 0.0, 0.45, 0.05, 0.15, 0.25}},
        {300, {0.2, 0.5, 0.3}}}) {
    const std::vector<double>& pvals = each.second;
    ExpectJointLaw(
        Rows(Multinomial<double>{each.first, pvals}, 1 << 20, pvals.size()),
        pvals.size(), [&](const auto& row) {
          EXPECT_EQ(std::accumulate(row.begin(), row.end(), int64_t{0}),
                    each.first);
          double sum = std::lgamma(each.first + 1);
          for (size_t j = 0; j < row.size(); ++j) {
            if (row[j] != 0) {
              sum += row[j] * std::log(pvals[j]) - std::lgamma(row[j] + 1);
            }
          }
          return sum;
        });
  }
}

TEST(Multinomial, KeepsARareCategoryBesideACertainOne) {
  for (const int rare : {0, 1}) {
    std::vector<double> pvals = {1, 1};
    pvals[rare] = 1e-15;
    const auto rows = Rows(Multinomial<double>{0x1p52, pvals}, 100000, 2);
    double sum = 0;
    for (size_t i = rare; i < rows.size(); i += 2) sum += rows[i];
    EXPECT_NEAR(sum / 1e5, 0x1p52 * 1e-15, 0.05);
  }
}

TEST(MultivariateHypergeometric, HasItsJointLaw) {
  for (const auto& each : {std::pair{11, std::vector<double>{5, 0, 9, 2, 14}},
                           {400, {300, 500, 200}}}) {
    const std::vector<double>& colors = each.second;
    ExpectJointLaw(
        Rows(MultivariateHypergeometric<double>{colors, each.first}, 1 << 20,
             colors.size()),
        colors.size(), [&](const auto& row) {
          EXPECT_EQ(std::accumulate(row.begin(), row.end(), int64_t{0}),
                    each.first);
          double sum = -LogChoose(
              std::accumulate(colors.begin(), colors.end(), 0.0), each.first);
          for (size_t j = 0; j < row.size(); ++j) {
            sum += LogChoose(colors[j], row[j]);
          }
          return sum;
        });
  }
}

// The squared share of one coordinate is a beta, and in a ball the length to
// the power `dim` is uniform. They are binned together.
template <typename T>
void ExpectUniformPoints(uint64_t dim) {
  constexpr uint64_t kRows = 50000;
  const auto surface = Rows(Sphere<T>{dim}, kRows, dim);
  const auto inside = Rows(Ball<T>{dim}, kRows, dim);
  const auto length = [&](const T* x) {
    return std::sqrt(std::accumulate(
        x, x + dim, 0.0L,
        [](long double sum, long double each) { return sum + each * each; }));
  };
  std::vector<double> bins(dim == 1 ? 20 : 100);
  for (uint64_t i = 0; i < kRows * dim; i += dim) {
    ASSERT_NEAR(length(&surface[i]), 1, 4 * math::Format<T>::kEpsilon);
    const double radius = length(&inside[i]);
    const double x = surface[i + dim - 1];
    ASSERT_NEAR(inside[i + dim - 1], x * radius, 1e-6);
    const double share = dim == 1 ? 0
                                  : boost::math::ibeta(0.5, (dim - 1) / 2.0,
                                                       std::min(x * x, 1.0));
    const auto bin = [](double u, int count) {
      return std::min(static_cast<int>(u * count), count - 1);
    };
    ++bins[20 * bin(share, 5) + 10 * (x < 0) + bin(std::pow(radius, dim), 10)];
  }
  EXPECT_GT(PValue(bins), kRejectBelow) << dim;
}

TEST(Points, AreUniformOnTheSphereAndInTheBall) {
  for (const uint64_t dim : {1, 2, 3, 32, 33}) {
    ExpectUniformPoints<float>(dim);
    ExpectUniformPoints<double>(dim);
  }
}

TEST(Points, HaveALengthEvenIfTheirNormalIsZero) {
  float x = 0;
  const State state = StateGiving({1, 0, 0, 0});
  ASSERT_EQ(ValueAt(Normal<float>{}, state, 1), 0);
  SphereAt(1, state, 1, &x);
  EXPECT_EQ(x, 1);
}

template <typename T>
void ExpectRoots() {
  for (const int n : {2, 3, 4, 12, 255}) {
    std::vector<double> bins(n);
    for (const Complex<T> z :
         Rows(RootsOfUnity<Complex<T>>{static_cast<T>(n)}, 300000, 1)) {
      const long double step = 2 * std::acos(-1.0L) / n;
      const auto k =
          static_cast<int>(std::lround(std::atan2(z.im, z.re) / step) + n) % n;
      const std::complex<long double> got(z.re, z.im);
      ASSERT_LE(std::abs(got - std::polar(1.0L, k * step)),
                4 * math::Format<T>::kEpsilon);
      ASSERT_TRUE(4 * k % n != 0 || (std::abs(got) == 1 && z.re * z.im == 0));
      ++bins[k];
    }
    EXPECT_GT(PValue(bins), kRejectBelow) << n;
  }
}

TEST(RootsOfUnity, AreEquallyLikelyAndExactOnTheAxes) {
  ExpectRoots<float>();
  ExpectRoots<double>();
}

// The factor's product is the covariance, to the stated share of the scales.
template <typename T>
void ExpectFactored(uint32_t dim,
                    const std::function<long double(int, int)>& entry) {
  std::vector<T> cov(dim * dim);
  for (uint32_t i = 0; i < cov.size(); ++i) cov[i] = entry(i / dim, i % dim);
  std::vector<T> memory(MultivariateNormalBytes(dim, 1));
  const internal::Factor<T> factor = {memory.data(), dim};
  internal::OneThread alone;
  factor.template Compute<math::ScalarIsa>({cov.data(), dim, 1}, alone);
  ASSERT_LE(factor.rank(), dim);
  for (uint32_t i = 0; i < dim; ++i) {
    for (uint32_t k = 0; k <= i; ++k) {
      long double sum = 0;
      for (uint32_t j = 0; j <= k && j < factor.rank(); ++j) {
        sum += 1.0L * factor.column(j)[i] * factor.column(j)[k];
      }
      const long double wanted =
          cov[factor.variable()[i] * dim + factor.variable()[k]];
      ASSERT_LE(std::abs(sum - wanted / factor.scale()[i] / factor.scale()[k]),
                (16 + dim / 4.0) * math::Format<T>::kEpsilon);
    }
  }
}

template <typename T>
void ExpectHardCovariancesFactored() {
  // A smooth Gaussian process, which is singular to rounding.
  ExpectFactored<T>(
      150, [](int i, int j) { return std::exp(-(i - j) * (i - j) / 900.0L); });
  // Units from 10^-18 to 10^18.
  ExpectFactored<T>(37, [](int i, int j) {
    return std::pow(0.9L, std::abs(i - j)) * std::pow(10.0L, i + j - 36);
  });
}

TEST(MultivariateNormal, FactorsHardCovariances) {
  ExpectHardCovariancesFactored<float>();
  ExpectHardCovariancesFactored<double>();
}

TEST(MultivariateNormal, HasItsMomentsAndKeepsALinearTie) {
  constexpr uint64_t kRows = 1 << 18;
  const std::vector<double> mean = {1, -2, -1};
  const std::vector<double> cov = {4, 1, 5, 1, 3, 4, 5, 4, 9};
  std::vector<double> memory(MultivariateNormalBytes(3, 1));
  const auto x = Rows(
      MultivariateNormal<double>{
          mean, {cov.data(), {3, 3}}, {memory.data(), 8 * memory.size()}},
      kRows, 3);
  std::vector<double> moments(9);
  for (size_t i = 0; i < x.size(); i += 3) {
    ASSERT_NEAR(x[i] + x[i + 1], x[i + 2], 1e-13);
    for (int j = 0; j < 9; ++j) {
      moments[j] +=
          (x[i + j / 3] - mean[j / 3]) * (x[i + j % 3] - mean[j % 3]) / kRows;
    }
  }
  for (int j = 0; j < 9; ++j) EXPECT_NEAR(moments[j], cov[j], 0.12) << j;
}

}  // namespace
}  // namespace philox::test

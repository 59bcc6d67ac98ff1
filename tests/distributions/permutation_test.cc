#include "philox/ops/permutation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "gtest/gtest.h"
#include "tests/distributions/histogram.h"

namespace philox::test {
namespace {

std::vector<uint64_t> Order(uint64_t n, uint64_t trial) {
  std::vector<uint64_t> order(n);
  for (uint64_t i = 0; i < n; ++i) order[i] = PermutationAt(n, {trial, 130}, i);
  return order;
}

TEST(Permutation, IsABijectionForEverySize) {
  for (uint64_t n = 1; n < 70000; n += n < 300 ? 1 : n / 3) {
    std::vector<uint64_t> order = Order(n, n);
    std::sort(order.begin(), order.end());
    for (uint64_t i = 0; i < n; ++i) ASSERT_EQ(order[i], i) << n;
  }
  EXPECT_EQ(PermutationAt(5, {}, 5), UINT64_MAX);
}

TEST(Permutation, SmallOnesAreAllEquallyLikely) {
  for (const uint64_t n : {3, 5}) {
    std::map<std::vector<uint64_t>, double> seen;
    for (uint64_t trial = 0; trial < 600000; ++trial) ++seen[Order(n, trial)];
    ASSERT_EQ(seen.size(), n == 3 ? 6 : 120);
    std::vector<double> counts;
    counts.reserve(seen.size());
    for (const auto& [order, count] : seen) counts.push_back(count);
    EXPECT_GT(PValue(counts), kRejectBelow) << n;
  }
}

TEST(Permutation, HasEitherParityAndPoissonFixedPoints) {
  const double kOne = std::exp(-1.0);
  const double fixed_mass[] = {kOne, kOne, kOne / 2, kOne / 6,
                               1 - kOne * 8 / 3};
  for (const uint64_t n : {20, 21, 52, 63, 64, 65, 256}) {
    std::vector<double> parities(2);
    std::vector<double> fixed(5);
    for (uint64_t trial = 0; trial < 2'000'000 / n; ++trial) {
      std::vector<uint64_t> order = Order(n, trial);
      size_t points = 0;
      for (uint64_t i = 0; i < n; ++i) points += order[i] == i ? 1 : 0;
      ++fixed[std::min<size_t>(points, 4)];
      size_t swaps = 0;
      for (uint64_t i = 0; i < n; ++i) {
        for (; order[i] != i; ++swaps) std::swap(order[i], order[order[i]]);
      }
      ++parities[swaps % 2];
    }
    EXPECT_GT(PValue(parities), kRejectBelow) << n;
    EXPECT_GT(PValue(fixed, fixed_mass), kRejectBelow) << n;
  }
}

// Positions that differ in only one half of the network are the hardest pairs.
TEST(Permutation, PairsOfPositionsAreUniform) {
  for (const uint64_t n : {21, 32, 52, 100}) {
    for (const uint64_t other : {1, 8, 16}) {
      std::vector<double> counts(n * (n - 1));
      for (uint64_t trial = 0; trial < 400000; ++trial) {
        const uint64_t a = PermutationAt(n, {trial, 131}, 0);
        const uint64_t b = PermutationAt(n, {trial, 131}, other);
        ++counts[a * (n - 1) + (b > a ? b - 1 : b)];
      }
      EXPECT_GT(PValue(counts), kRejectBelow) << n << " " << other;
    }
  }
}

TEST(Permutation, NeighboursInAHugeOneAreUnrelated) {
  for (const uint64_t n : {1'000'000'000'000ul, (1ul << 63) - 12345}) {
    std::vector<double> counts(4096);
    for (uint64_t i = 0; i < 1'000'000; i += 2) {
      const uint64_t a = PermutationAt(n, State::FromSeed(132), i);
      const uint64_t b = PermutationAt(n, State::FromSeed(132), i + 1);
      ++counts[a / (n / 8 + 1) * 512 + b / (n / 8 + 1) * 64 + a % 8 * 8 +
               b % 8];
    }
    EXPECT_GT(PValue(counts), kRejectBelow) << n;
  }
}

}  // namespace
}  // namespace philox::test

// The laws of Sample and of a weighted permutation.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/philox.h"
#include "tests/distributions/histogram.h"

namespace philox::test {
namespace {

constexpr State kState = State::FromSeed(200);
constexpr size_t kDraws = 1 << 20;

// Outcomes with no mass must not come up. The test must also notice a bias of
// 3%.
void ExpectMasses(const std::vector<int64_t>& outcomes,
                  const std::vector<double>& masses) {
  std::vector<double> all(masses.size());
  for (const int64_t outcome : outcomes) ++all.at(outcome);
  const double total = std::accumulate(masses.begin(), masses.end(), 0.0);
  std::vector<double> counts;
  std::vector<double> shares;
  for (size_t i = 0; i < all.size(); ++i) {
    if (masses[i] == 0) {
      EXPECT_EQ(all[i], 0) << i;
    } else {
      counts.push_back(all[i]);
      shares.push_back(masses[i] / total);
    }
  }
  EXPECT_GT(PValue(counts, shares.data()), kRejectBelow);
  *std::max_element(counts.begin(), counts.end()) *= 0.97;
  EXPECT_LT(PValue(counts, shares.data()), kRejectBelow);
}

std::vector<float> LogsOf(const std::vector<double>& weights) {
  std::vector<float> logits(weights.size());
  std::transform(weights.begin(), weights.end(), logits.begin(),
                 [](double w) { return static_cast<float>(std::log(w)); });
  return logits;
}

TEST(Sample, FollowsWhatItsFiltersKeep) {
  const std::vector<float> logits = LogsOf({2, 8, 0, 1, 5, 4});
  const auto tokens = [](const Sample<float>& op) {
    std::vector<int64_t> out(kDraws);
    cpu::FillAt(op, kState, out);
    return out;
  };
  ExpectMasses(tokens({logits}), {2, 8, 0, 1, 5, 4});
  ExpectMasses(tokens({logits, 0.5}), {4, 64, 0, 1, 25, 16});
  ExpectMasses(tokens({logits, 1, 4}), {2, 8, 0, 0, 5, 4});
  ExpectMasses(tokens({logits, 1, 0, 0.7}), {0, 8, 0, 0, 5, 4});
  ExpectMasses(tokens({logits, 1, 3, 0.7}), {0, 8, 0, 0, 5, 0});
  ExpectMasses(tokens({logits, 1, 0, 1, 0.2}), {2, 8, 0, 0, 5, 4});
}

TEST(Sample, GivesRareTokensTheirMass) {
  std::vector<float> logits(131072);
  cpu::FillAt(Uniform<float>{-17, -14}, kState, logits);
  double rare = 0;
  for (size_t j = 1; j < logits.size(); ++j) {
    rare += std::exp(double{logits[j]});
  }
  logits[0] = 0;
  std::vector<int64_t> out(20000);
  cpu::FillAt(Sample<float>{logits}, kState, out);
  const double expected = 20000 * rare / (1 + rare);
  EXPECT_NEAR(20000 - std::count(out.begin(), out.end(), 0), expected,
              5 * std::sqrt(expected));
}

// Item j comes second with its share of what the first leaves.
TEST(WithoutReplacement, EachPickIsFromTheRest) {
  const std::vector<double> weights = {1, 0, 5, 2};
  std::vector<double> masses(16);
  for (int i = 0; i < 16; ++i) {
    if (i / 4 != i % 4) {
      masses[i] = weights[i / 4] * weights[i % 4] / (8 - weights[i / 4]);
    }
  }
  const auto pairs_of = [](const std::vector<int64_t>& picks) {
    std::vector<int64_t> pairs(picks.size() / 2);
    for (size_t i = 0; i < pairs.size(); ++i) {
      pairs[i] = 4 * picks[2 * i] + picks[2 * i + 1];
    }
    return pairs;
  };

  const std::vector<float> logits = LogsOf(weights);
  std::vector<int64_t> picks(kDraws);
  cpu::FillAt(Sample<float>{logits, 1, 0, 1, 0, 2, false}, kState,
              {picks.data(), {kDraws / 2, 2}});
  ExpectMasses(pairs_of(picks), masses);

  std::vector<Complex<double>> memory(WeightedPermutationBytes(4) / 16 + 1);
  State state = kState;
  for (size_t i = 0; i < kDraws; i += 2) {
    cpu::Fill(WeightedPermutation<double>{weights,
                                          {memory.data(), 16 * memory.size()}},
              state, {&picks[i], 2});
  }
  ExpectMasses(pairs_of(picks), masses);
}

// At a word of all ones the noise is largest, and at all zeros least.
TEST(Sample, HasABoundOnItsNoiseThatNoWordPasses) {
  std::mt19937_64 random(201);
  for (int i = 0; i < 4'000'000; ++i) {
    const auto near_zero =
        static_cast<uint32_t>(i < 64 ? 0 : random() >> (32 + i / 2 % 32));
    const uint32_t word = i % 2 == 0 ? near_zero : ~near_zero;
    const auto noise = internal::Score(0, 1, word);
    ASSERT_TRUE(noise <= internal::ScoreBound<math::Exact<float>>(0, 1, word))
        << word;
    ASSERT_TRUE(noise < internal::kMostNoise && noise > -4) << word;
  }
}

}  // namespace
}  // namespace philox::test

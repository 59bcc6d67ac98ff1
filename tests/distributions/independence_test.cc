// Streams that users take for independent show no correlation.

#include <cmath>
#include <functional>
#include <vector>

#include "gtest/gtest.h"
#include "philox/kernels/cpu/fill.h"
#include "tests/distributions/histogram.h"

namespace philox::test {
namespace {

constexpr State kRoot = State::FromSeed(120);
constexpr uint64_t kPairs = 1 << 18;

using BlockOf = std::function<Block(uint64_t)>;

// The least p-value of the joint histograms of any word of a(i) with any word
// of b(i), by their top bits and by their bottom bits.
double LeastPValue(const BlockOf& a, const BlockOf& b) {
  std::vector<std::vector<double>> tables(32, std::vector<double>(256));
  for (uint64_t i = 0; i < kPairs; ++i) {
    const Block x = a(i);
    const Block y = b(i);
    for (int pair = 0; pair < 16; ++pair) {
      ++tables[pair][x[pair / 4] >> 28 << 4 | y[pair % 4] >> 28];
      ++tables[16 + pair][(x[pair / 4] & 15) << 4 | (y[pair % 4] & 15)];
    }
  }
  double least = 1;
  for (const auto& table : tables) least = std::min(least, PValue(table));
  return least;
}

void ExpectNeighboursIndependent(const std::function<State(uint64_t)>& state) {
  EXPECT_GT(
      LeastPValue([&](uint64_t i) { return BlockAt(state(2 * i), 0); },
                  [&](uint64_t i) { return BlockAt(state(2 * i + 1), 0); }),
      kRejectBelow);
}

TEST(Independence, OfSuccessiveFillsSeedsAndSiblings) {
  ExpectNeighboursIndependent([](uint64_t i) { return Skip(kRoot, i); });
  ExpectNeighboursIndependent([](uint64_t i) { return Skip(kRoot, i << 18); });
  ExpectNeighboursIndependent([](uint64_t i) { return Subsequence(kRoot, i); });
  ExpectNeighboursIndependent(State::FromSeed);
  ExpectNeighboursIndependent([](uint64_t i) { return FoldIn(kRoot, i); });
  ExpectNeighboursIndependent([](uint64_t i) { return SplitChild(kRoot, i); });
  ExpectNeighboursIndependent(
      [](uint64_t i) { return FoldIn(kRoot, "layer" + std::to_string(i)); });
}

TEST(Independence, OfABlockAndItsRetries) {
  const auto chain = [](int t) -> BlockOf {
    return [t](uint64_t i) {
      return t == 0 ? BlockAt(kRoot, i) : Source::At(kRoot, i).Retry(t);
    };
  };
  for (const auto& [s, t] :
       {std::pair(0, 1), {1, 2}, {0, 2}, {0, -1}, {-1, -2}}) {
    EXPECT_GT(LeastPValue(chain(s), chain(t)), kRejectBelow) << s << " " << t;
  }
}

TEST(Independence, ChecksCanFail) {
  const BlockOf weak = [](uint64_t i) {
    return Philox4x32<3>(internal::ToBlock(i), 1);
  };
  EXPECT_LT(LeastPValue(weak, [&](uint64_t i) { return weak(i + 1); }),
            kRejectBelow);
}

// Slots of one block share its retry blocks, and the normals a radius.
template <typename D, typename Cell>
void ExpectSlotsIndependent(const D& distribution, const Cell& cell_of_8) {
  std::vector<typename D::Value> x(4 * kPairs);
  cpu::FillAt(distribution, kRoot, x);
  std::vector<double> table(4096);
  for (size_t i = 0; i < x.size(); i += 4) {
    size_t cell = 0;
    for (size_t slot = 0; slot < 4; ++slot) {
      cell = 8 * cell + cell_of_8(x[i + slot]);
    }
    ++table[cell];
  }
  EXPECT_GT(PValue(table), kRejectBelow) << D::kName;
}

TEST(Independence, OfTheSlotsOfABlock) {
  const auto eighth = [](double u) {
    return static_cast<size_t>(std::min(u * 8, 7.0));
  };
  ExpectSlotsIndependent(Integers<uint32_t>{0, (1l << 31) + 8},
                         [](uint32_t x) { return x % 8; });
  ExpectSlotsIndependent(Normal<float>{}, [&](float z) {
    return eighth(std::erfc(z * M_SQRT1_2) / 2);
  });
  ExpectSlotsIndependent(Gamma<float>{1},
                         [&](float x) { return eighth(std::exp(-x)); });
}

}  // namespace
}  // namespace philox::test

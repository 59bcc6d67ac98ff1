#include "philox/engine.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "philox/philox.h"
#include "tests/support/blocks.h"

namespace philox {
namespace {

static_assert(Engine::min() == 0 && Engine::max() == UINT32_MAX);

uint32_t WordAt(const State& state, uint64_t i) {
  return BlockAt(state, i / 4)[static_cast<int>(i % 4)];
}

// Recorded from libstdc++ 16.2; the 10000th value is the standard's own check.
TEST(Engine, GivesTheWordsOfStdPhilox4x32) {
  Engine engine(20111115);
  for (const uint32_t word :
       {0xd5d57efcu, 0x4eee1130u, 0xb6df4b89u, 0x790a1e69u, 0x65048db0u}) {
    EXPECT_EQ(engine(), word);
  }
  engine.discard(9999 - 5);
  EXPECT_EQ(engine(), 1955073260u);
}

TEST(Engine, AnyMixOfCallsYieldsTheWordsInOrder) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const State state = test::RandomState(random);
    Engine engine(state);
    for (uint64_t step = 0, i = 0; step < 60; ++step) {
      switch (random() % 4) {
        case 0:
          ASSERT_EQ(engine(), WordAt(state, i++));
          break;
        case 1:
          for (const uint32_t word : engine.NextBlock()) {
            ASSERT_EQ(word, WordAt(state, i++));
          }
          break;
        case 2: {
          const uint64_t count = random() >> (8 + random() % 56);
          engine.discard(count);
          i += count;
          break;
        }
        default:
          engine = Engine(engine.state(), engine.offset());
          ASSERT_EQ(engine, Engine(state, i));
      }
    }
  }
}

TEST(Engine, DiscardsTheLargestCountMidBlock) {
  Engine engine(State::FromSeed(1), 3);
  engine.discard(UINT64_MAX);
  EXPECT_EQ(engine, Engine({uint64_t{1} << 62, 1}, 2));
}

TEST(Engine, WorksWithTheStandardLibrary) {
  Engine engine(3);
  std::vector<int> deck(52);
  std::iota(deck.begin(), deck.end(), 0);
  const std::vector<int> sorted = deck;
  std::shuffle(deck.begin(), deck.end(), engine);
  EXPECT_NE(deck, sorted);
  EXPECT_TRUE(std::is_permutation(deck.begin(), deck.end(), sorted.begin()));

  double sum = 0;
  std::gamma_distribution<double> gamma(2);
  for (int i = 0; i < 100000; ++i) sum += gamma(engine);
  EXPECT_NEAR(sum / 100000, 2, 0.025);
}

TEST(Engine, ASingleNormalDropsItsPartner) {
  const State state = State::FromSeed(4);
  Engine engine(state);
  for (uint64_t i = 0; i < 8; i += 2) {
    EXPECT_EQ(Normal<float>{}(engine), ValueAt(Normal<float>{}, state, i));
  }
  EXPECT_EQ(engine, Engine(state, 8));
  EXPECT_EQ(Normal<double>{}(engine), ValueAt(Normal<double>{}, state, 4));
  EXPECT_EQ(engine, Engine(state, 12));
}

template <typename D>
void ExpectBlockFormsAgree() {
  const State state = State::FromSeed(5);
  constexpr int kK = kValuesPerBlock<D>;
  const D distribution;
  Engine engine(state);
  for (int block = 0; block < 20; ++block) {
    const auto drawn = DrawBlock(distribution, engine);
    const auto indexed = ValuesAt(distribution, state, block);
    for (int slot = 0; slot < kK; ++slot) {
      using Bytes = Array<char, sizeof(drawn[0])>;
      const auto single = internal::BitCast<Bytes>(
          ValueAt(distribution, state, block * kK + slot));
      ASSERT_EQ(internal::BitCast<Bytes>(drawn[slot]), single) << D::kName;
      ASSERT_EQ(internal::BitCast<Bytes>(indexed[slot]), single) << D::kName;
    }
  }
  const Engine before = engine;
  distribution(engine);
  EXPECT_NE(engine, before) << D::kName;
}

template <typename... Ds>
void ExpectBlockFormsAgree(internal::TypeList<Ds...> /*list*/) {
  (ExpectBlockFormsAgree<Ds>(), ...);
}

TEST(Engine, WholeBlockDrawsAreTheElementsOfAFill) {
  ExpectBlockFormsAgree(internal::Distributions{});
}

}  // namespace
}  // namespace philox

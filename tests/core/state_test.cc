#include "philox/state.h"

#include <set>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "philox/entropy.h"
#include "tests/support/blocks.h"

namespace philox {
namespace {

constexpr uint64_t kMax = UINT64_MAX;

TEST(State, ASeedIsTheKey) {
  EXPECT_EQ(State::FromSeed(42), (State{0, 42}));
  EXPECT_EQ(State::FromSeed(kMax), (State{0, kMax}));
}

TEST(State, IsKeptAsCounterLowCounterHighKey) {
  const State state = {{1, kMax}, 3};
  int64_t words[3];
  Store(state, words);
  EXPECT_THAT(words, testing::ElementsAre(1, -1, 3));
  EXPECT_EQ(Load(words), state);

  uint64_t counter[2];
  long long key;  // NOLINT(google-runtime-int): any 64-bit type serves.
  Store(state, counter, &key);
  EXPECT_THAT(counter, testing::ElementsAre(1, kMax));
  EXPECT_EQ(Load(counter, &key), state);
}

TEST(State, AWordHoldsItsFirstHalfLow) {
  const State state = {{0x85a308d3243f6a88, 0x0370734413198a2e},
                       0x299f31d0a4093822};
  EXPECT_EQ(BlockAt(state, 0),
            (Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST(State, CarriesAt32And64And128Bits) {
  EXPECT_EQ(BlockAt({0xFFFFFFFF, 0}, 1)[0], 0x6ad0c5ecu);
  EXPECT_EQ(BlockAt({kMax, 0}, 1)[0], 0x844515e1u);
  EXPECT_EQ(BlockAt({{kMax, kMax}, 0}, 1)[0], 0x6627e8d5u);
  EXPECT_EQ(Skip({{0, 5}, 7}, -1), (State{{kMax, 4}, 7}));
  EXPECT_EQ(Skip({{kMax, 5}, 7}, {2, 1}), (State{{1, 7}, 7}));
  EXPECT_EQ(Subsequence({{9, kMax}, 7}, 3), (State{{9, 2}, 7}));
}

TEST(State, BytesOfAnyLengthGiveDistinctStates) {
  std::set<uint64_t> keys;
  size_t count = 0;
  for (size_t size = 0; size <= 40; ++size) {
    // All zeros, then each single bit.
    for (size_t bit = 0; bit <= 8 * size; ++bit, ++count) {
      std::string bytes(size, 0);
      if (bit < 8 * size) bytes[bit / 8] = static_cast<char>(1 << bit % 8);
      const State state = State::FromBytes(bytes.data(), size);
      EXPECT_EQ(state.counter.low, 0u);
      keys.insert(state.key);
    }
  }
  EXPECT_EQ(keys.size(), count);
}

TEST(State, BytesAreHashedAsSpecified) {
  Block hash = {0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344};
  for (const uint64_t key : {0x3837363534333231ul, 0xff39ul, 10ul}) {
    const Block mixed = Philox4x32(hash, key);
    for (int i = 0; i < 4; ++i) hash[i] ^= mixed[i];
  }
  EXPECT_EQ(State::FromBytes("123456789\xff", 10),
            (State{{0, SlotOf<uint64_t>(hash, 1)}, SlotOf<uint64_t>(hash, 0)}));
}

TEST(State, EntropyDiffersEachTime) {
  const State a = State::FromEntropy();
  const State b = State::FromEntropy();
  EXPECT_NE(a.key, b.key);
  EXPECT_NE(a.counter.high, b.counter.high);
}

}  // namespace
}  // namespace philox

#include "philox/block.h"

#include <Random123/philox.h>

#include <fstream>
#include <random>
#include <sstream>
#include <string>

#include "gtest/gtest.h"
#include "tests/support/blocks.h"

namespace philox {
namespace {

static_assert(Philox4x32({0, 0, 0, 0}, 0) ==
              Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});

TEST(Block, GivesThePublishedAnswers) {
  std::ifstream file("tests/data/random123_known_answers.txt");
  int checked = 0;
  for (std::string line; std::getline(file, line);) {
    if (line[0] == '#') continue;
    std::istringstream fields(line);
    int rounds = 0;
    Array<uint32_t, 10> w = {};
    fields >> rounds >> std::hex;
    for (uint32_t& word : w.elements) fields >> word;
    const Block counter = {w[0], w[1], w[2], w[3]};
    const uint64_t key = internal::Join(w[4], w[5]);
    EXPECT_EQ(
        rounds == 7 ? Philox4x32<7>(counter, key) : Philox4x32(counter, key),
        (Block{w[6], w[7], w[8], w[9]}))
        << line;
    ++checked;
  }
  EXPECT_EQ(checked, 76);
}

template <int kRounds>
void ExpectEqualToRandom123(std::mt19937& random) {
  Block counter;
  for (uint32_t& word : counter.elements) word = random();
  const philox4x32_key_t key = {
      {static_cast<uint32_t>(random()), static_cast<uint32_t>(random())}};
  const philox4x32_ctr_t theirs = philox4x32_R(
      kRounds, {{counter[0], counter[1], counter[2], counter[3]}}, key);
  ASSERT_EQ(Philox4x32<kRounds>(counter, internal::Join(key[0], key[1])),
            (Block{theirs[0], theirs[1], theirs[2], theirs[3]}));
}

TEST(Block, EqualsTheInstalledRandom123) {
  std::mt19937 random(1);
  for (int i = 0; i < 100000 && !HasFailure(); ++i) {
    ExpectEqualToRandom123<7>(random);
    ExpectEqualToRandom123<10>(random);
  }
}

TEST(Block, CanBeInverted) {
  EXPECT_EQ(test::kAllZeros,
            (State{{0x58dd724a86d9ccce, 0xd9f19ce4d942a9da}, 0}));
  EXPECT_EQ(test::kAllOnes,
            (State{{0x4f07c0052c4aee5d, 0x97e2d350ba2ca899}, 0}));
  const Block wanted = {1, 2, 3, 4};
  EXPECT_EQ(BlockAt(test::StateGiving(wanted, 0x123456789abcdef), 0), wanted);
}

TEST(Block, SlotsTakeTheLowPartFirst) {
  const Block block = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c};
  for (int i = 0; i < 16; ++i) EXPECT_EQ(SlotOf<uint8_t>(block, i), i);
  EXPECT_EQ(SlotOf<uint16_t>(block, 3), 0x0706);
  EXPECT_EQ(SlotOf<uint32_t>(block, 2), 0x0b0a0908u);
  EXPECT_EQ(SlotOf<uint64_t>(block, 1), 0x0f0e0d0c0b0a0908u);
}

}  // namespace
}  // namespace philox

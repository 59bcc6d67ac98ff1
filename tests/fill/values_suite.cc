// Whole, contiguous fills equal the header-only scalar code.

#include <random>
#include <vector>

#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/cases.h"

namespace philox::test {
namespace {

PHILOX_TEST_ON_EVERY_BACKEND(Fills);

TEST_P(Fills, EqualValueAtAndAdvanceByWholeBlocks) {
  constexpr uint64_t kLongest = 65537;
  std::mt19937_64 random(10);
  for (const Case& c : AllCases()) {
    const State start = RandomState(random);
    const std::vector<char> whole = c.Expected(start, kLongest);
    const auto state = Make<State>(1);
    const auto out = Make<char>(whole.size() + 16);
    for (const uint64_t n : {0ul, 1ul, 3ul, 5ul, 1023ul, 40960ul, kLongest}) {
      state[0] = start;
      backend().Fill(c.arguments, Advancing(state), {out.data(), n, {}}, {});
      std::vector<char> expected(out.size(), Buffer<char>::kCanary);
      std::copy_n(whole.begin(), n * c.value_size(), expected.begin());
      ASSERT_TRUE(SameBytes(out, expected)) << c.label << ", n = " << n;
      ASSERT_EQ(state[0], Skip(start, c.schema().cost.For(n))) << c.label;
    }
  }
}

TEST_P(Fills, AgreeOnBlocksOfExtremeWords) {
  constexpr uint32_t kWords[] = {0, ~0u, 0x80000000, 0x7FFFFFFF};
  const auto out = Make<char>(4096);
  for (const Case& c : AllCases()) {
    const uint64_t n = c.schema().cost.values_per_block;
    for (const uint32_t even : kWords) {
      for (const uint32_t odd : kWords) {
        const State state = StateGiving({even, odd, odd, even});
        backend().Fill(c.arguments, StateInput::Of(state), {out.data(), n, {}},
                       {});
        ASSERT_TRUE(SameBytes(std::string_view(out.data(), n * c.value_size()),
                              c.Expected(state, n)))
            << c.label << " at " << state;
      }
    }
  }
}

TEST_P(Fills, CarryAt32And64And128Bits) {
  const auto word4 = [](Uint128 counter) {
    const auto words = Values(Bits<uint32_t>{}, {counter, 0}, 8);
    return std::pair(words[4], words[5]);
  };
  EXPECT_EQ(word4(UINT32_MAX), std::pair(0x6ad0c5ecu, 0xea236249u));
  EXPECT_EQ(word4(UINT64_MAX), std::pair(0x844515e1u, 0xf08d6eaau));
  EXPECT_EQ(word4({UINT64_MAX, UINT64_MAX}),
            std::pair(0x6627e8d5u, 0xe169c58du));
}

TEST_P(Fills, AreTheSameForSixteenMillionNormals) {
  const State state = State::FromSeed(11);
  const auto values = Values(Normal<float>{}, state, 1 << 24);
  std::vector<Array<float, 4>> expected(values.size() / 4);
  for (size_t i = 0; i < expected.size(); ++i) {
    expected[i] = ValuesAt(Normal<float>{}, state, i);
  }
  EXPECT_TRUE(SameBytes(values, expected));
}

TEST_P(Fills, ContinueAfterStoreAndLoad) {
  const State start = State::FromSeed(12);
  const auto out = Make<double>(3000);
  const Normal<double> normal;
  auto state = Copy<State>({start});
  for (size_t done = 0; done < out.size(); done += 1000) {
    backend().Fill(normal, Advancing(state), {out.data() + done, 1000, {}}, {});
    int64_t saved[3];
    Store(state[0], saved);
    state = Copy<State>({Load(saved)});
  }
  EXPECT_TRUE(SameBytes(out, Values(normal, start, out.size())));
}

TEST_P(Fills, TakeCounterAndKeyFromTwoBuffers) {
  const auto counter = Copy<int64_t>({-1, 4});
  const auto key = Copy<uint64_t>({99});
  const auto out = Make<float>(5000);
  const Uniform<float> uniform;
  const auto words = HostState(counter.data(), key.data()).words;
  for (const bool advance : {false, true}) {
    backend().Fill(uniform, StateInput::Of(words, advance),
                   {out.data(), out.size(), {}}, {});
    EXPECT_TRUE(
        SameBytes(out, Values(uniform, {{UINT64_MAX, 4}, 99}, out.size())));
  }
  EXPECT_THAT(counter.ToVector(), testing::ElementsAre(1249, 5));
  EXPECT_EQ(key[0], 99u);
}

}  // namespace
}  // namespace philox::test

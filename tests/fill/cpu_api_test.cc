// The typed CPU interface, as users call it.

#include <algorithm>
#include <array>
#include <complex>
#include <vector>

#include "philox/kernels/cpu/fill.h"
#include "tests/fill/own_distributions.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

constexpr State kSeed = State::FromSeed(42);

template <typename D>
std::vector<ResultOf<D>> ByIndex(const D& distribution, const State& state,
                                 size_t count) {
  std::vector<ResultOf<D>> values(count);
  for (size_t i = 0; i < count; ++i) {
    values[i] = ValueAt(distribution, state, i);
  }
  return values;
}

template <typename D>
void ExpectFillsAsValueAt(const D& distribution) {
  std::vector<ResultOf<D>> x(5003);
  uint64_t state[3];
  Store(kSeed, state);
  cpu::Fill(distribution, state, {x.data(), x.size()});
  EXPECT_TRUE(SameBytes(x, ByIndex(distribution, kSeed, x.size())));
  EXPECT_EQ(Load(state), Skip(kSeed, BlocksFor(distribution, x.size())));
}

TEST(CpuApi, TakesEverySpellingOfAType) {
  ExpectFillsAsValueAt(Normal<std::complex<float>>{});
  ExpectFillsAsValueAt(Uniform<Half>{-1, 1});
  ExpectFillsAsValueAt(Bits<int16_t>{});
  ExpectFillsAsValueAt(Bits<long long>{});  // NOLINT(google-runtime-int)
}

TEST(CpuApi, RunsTheUsersOwnDistributions) {
  ExpectFillsAsValueAt(Colors{});
  ExpectFillsAsValueAt(LargerBelow{});
  State state = kSeed;
  std::vector<uint32_t> x(1);
  EXPECT_REFUSED(cpu::Fill(LargerBelow{5}, state, x),
                 "limit must be at least 2.31, but is 5");
}

TEST(CpuApi, RetriesReadTheSlotsOwnChain) {
  for (uint64_t i = 0; i < 200; ++i) {
    const Block own = BlockAt(kSeed, i / 4);
    const auto chain = [&](uint64_t t) {
      return (t == 0 ? own : Philox4x32(own, 42 + t))[static_cast<int>(i % 4)];
    };
    uint64_t t = 0;
    while (std::max(chain(t), chain(t + 1)) >= LargerBelow{}.limit) t += 2;
    ASSERT_EQ(ValueAt(LargerBelow{}, kSeed, i),
              std::max(chain(t), chain(t + 1)));
  }
}

TEST(CpuApi, ReserveReturnsTheSnapshotOfAFill) {
  State state = kSeed;
  EXPECT_EQ(cpu::Reserve(Normal<double>{}, 7, state), kSeed);
  EXPECT_EQ(cpu::Skip(state, {0, 1}), Skip(kSeed, 4));
  EXPECT_EQ(state, Skip(kSeed, {4, 1}));
}

TEST(CpuApi, SplitsAndFillsBatches) {
  State parent = kSeed;
  std::array<State, 3> states;
  cpu::Split(parent, {states.data(), 3});
  EXPECT_EQ(parent, Skip(kSeed, 1));
  EXPECT_REFUSED(cpu::Split(states[1], {states.data(), 3}), "overlaps parent");

  std::vector<float> x(15);
  const std::vector<int> steps = {7, 8, 9};
  cpu::FillBatchAt(Normal<float>{}, {states.data(), 3}, x, steps);
  EXPECT_EQ(x[11],
            ValueAt(Normal<float>{}, FoldIn(SplitChild(kSeed, 2), 9), 1));
  cpu::FillBatch(Normal<float>{}, {states.data(), 3}, {x.data(), {3, 5}});
  EXPECT_EQ(x[9], ValueAt(Normal<float>{}, SplitChild(kSeed, 1), 4));
  EXPECT_EQ(states[1], Skip(SplitChild(kSeed, 1), 2));
}

TEST(CpuApi, FillsAroundAStateInTheGapsOfItsOutput) {
  std::vector<uint64_t> records(8);
  Store(kSeed, &records[1]);
  cpu::Fill(Bits<uint64_t>{}, &records[1], {records.data(), 2, 4});
  EXPECT_EQ(records[4], ValueAt(Bits<uint64_t>{}, kSeed, 1));
  EXPECT_EQ(Load(&records[1]), Skip(kSeed, 1));
}

TEST(CpuApi, RefusesBadOptions) {
  std::vector<float> x(1);
  EXPECT_REFUSED(cpu::FillAt(Normal<float>{}, kSeed, x, {}, {-1}),
                 "threads must be at least 0, but is -1");
  // No CPU has both.
  EXPECT_REFUSED(
      for (const auto set
           : {cpu::InstructionSet::kNeon, cpu::InstructionSet::kAvx2}) {
        cpu::FillAt(Normal<float>{}, kSeed, x, {}, {1, set});
      },
      "which this CPU lacks");
}

TEST(States, AreSeededAndFoldedInAsArrays) {
  const std::vector<int32_t> numbers = {7, -1, 0};
  std::vector<State> states(3);
  std::vector<State> children(3);
  cpu::Seed(numbers, {states.data(), 3});
  cpu::FoldIn({states.data(), 1}, numbers, {children.data(), 3});
  cpu::FoldIn({states.data(), 3}, numbers, {states.data(), 3});
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(children[i], FoldIn(State::FromSeed(7), numbers[i]));
    EXPECT_EQ(states[i], FoldIn(State::FromSeed(numbers[i]), numbers[i]));
  }
  EXPECT_REFUSED(cpu::FoldIn({states.data(), 2}, numbers, {children.data(), 3}),
                 "2 parents for 3");
  EXPECT_REFUSED(cpu::FoldIn({states.data(), 1}, numbers, {states.data(), 3}),
                 "overlaps parents");
  EXPECT_REFUSED(cpu::Seed(numbers, {states.data(), 2}), "3 seeds for 2");
}

TEST(Tables, AreBuiltInTheCallersMemory) {
  const std::vector<float> weights = {1, 0, 3};
  const auto row = Categorical<float>::FromWeights(weights);
  std::vector<uint64_t> memory(CategoricalTableBytes(3) / 8);
  std::vector<int64_t> picks(100);
  cpu::FillAt(cpu::BuildTable(row, {memory.data(), 8 * memory.size()}), State{},
              picks);
  for (size_t i = 0; i < 100; ++i) {
    EXPECT_EQ(picks[i], CategoryFromWeightsAt(weights.data(), 3, {}, i));
  }
}

}  // namespace
}  // namespace philox::test

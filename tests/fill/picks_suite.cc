// Weighted picks at scale: a categorical's table, and a weighted permutation.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "philox/philox.h"
#include "tests/fill/strided_array.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

class Picks : public BackendTest {
 protected:
  // What BuildTable does.
  template <typename T>
  CategoricalTable<> Build(const Categorical<T>& row, uint64_t size,
                           OnInvalid on_invalid = OnInvalid::kError) {
    const Buffer<char>& buffer =
        memory_.emplace_back(backend(), CategoricalTableBytes(size));
    const Workspace memory = {buffer.data(), buffer.size()};
    backend().Run({ArgumentsOf(row),
                   StateInput::Of(State{}),
                   {nullptr, 0, {}},
                   {},
                   memory},
                  on_invalid);
    return {memory};
  }

  template <typename T>
  void ExpectTablesGiveTheSameDraws() {
    Random random(190);
    for (const uint64_t size : {1, 2, 5, 1023, 1025, 70001, 1100003}) {
      const bool logits = random() % 2 == 0;
      const auto entries = Copy(Values(Uniform<T>{0, logits ? 40.0f : 1.0f},
                                       RandomState(random), size));
      for (uint64_t j = 1; j < size; j += 1 + random() % 3) entries[j] = T{};
      const auto row = logits ? Categorical<T>::FromLogits(entries, 0.9f)
                              : Categorical<T>::FromWeights(entries);
      const State start = RandomState(random);
      const auto expected = Values(row, start, 3003);

      const auto state = Copy<State>({start});
      const StridedArray out(backend(), {3000}, kElementType<int64_t>, random);
      backend().Fill(Build(row, size), Advancing(state), out.view(),
                     Window{3003, 3});
      EXPECT_TRUE(out.Holds([&](const auto& /*at*/, uint64_t i, void* value) {
        *static_cast<int64_t*>(value) = expected[3 + i];
      })) << size;
      EXPECT_EQ(state[0], Skip(start, BlocksFor(row, 3003)));
      EXPECT_EQ(WithWorkspace(row, size, start, 300),
                std::vector(expected.begin(), expected.begin() + 300));
    }
  }

  // As in Python, where a call builds as much of a table as pays.
  template <typename T>
  std::vector<int64_t> WithWorkspace(const Categorical<T>& row, uint64_t size,
                                     const State& start, uint64_t count) {
    const auto memory = Make<char>(CategoricalTableBytes(size));
    const auto state = Copy<State>({start});
    const auto out = Make<int64_t>(count);
    backend().Run({ArgumentsOf(row),
                   Advancing(state),
                   View<int64_t>(out),
                   {},
                   {memory.data(), memory.size()}},
                  OnInvalid::kError);
    EXPECT_EQ(state[0], Skip(start, BlocksFor(row, count)));
    return {out.data(), out.data() + count};
  }

 private:
  std::vector<Buffer<char>> memory_;
};
INSTANTIATE_TEST_SUITE_P(On, Picks, testing::ValuesIn(Backends()),
                         testing::PrintToStringParamName());

TEST_P(Picks, FromATableAreThoseFromItsRow) {
  ExpectTablesGiveTheSameDraws<float>();
  ExpectTablesGiveTheSameDraws<double>();
  ExpectTablesGiveTheSameDraws<BFloat16>();
}

// The second total has 65 bits.
TEST_P(Picks, ReachTheSecondHalfOfALongRow) {
  constexpr uint64_t kSize = 1 << 24;
  const auto weights = Make<float>(kSize);
  for (const float first : {2.0f, 1.9f}) {
    std::fill_n(weights.data(), kSize / 2, first);
    std::fill_n(weights.data() + kSize / 2, kSize / 2, first / 2);
    const auto row = Categorical<float>::FromWeights(weights);
    const auto picks = Values(Build(row, kSize), {}, 100000);
    EXPECT_EQ(WithWorkspace(row, kSize, {}, 50),
              std::vector(picks.begin(), picks.begin() + 50));
    EXPECT_NEAR(std::count_if(picks.begin(), picks.end(),
                              [](uint64_t j) { return j >= kSize / 2; }),
                33333, 750);
    EXPECT_GT(*std::max_element(picks.begin(), picks.end()), kSize - 5000);
  }
}

// A GPU gives the rows of one block to a thread.
TEST_P(Picks, FromVeryManyTinyRowsAreThoseOfEachRow) {
  Random random(192);
  for (const uint64_t size : {1, 3, 4, 5, 8}) {
    const uint64_t rows = 140000 + random() % 4;
    const uint64_t first = size % 4;
    const uint64_t bad = random() % rows;
    const State start = RandomState(random);
    const auto weights =
        Copy(Values(Uniform<float>{0.1f, 1}, RandomState(random), rows * size));
    weights[bad * size] = -1;

    const auto state = Copy<State>({start});
    const StridedArray out(backend(), {rows}, kElementType<int64_t>, random);
    backend().Fill(
        Categorical<float>::FromWeights({weights.data(), {rows, size}}),
        Advancing(state), out.view(), Window{first + rows, first},
        OnInvalid::kMark);
    EXPECT_TRUE(out.Holds([&](const auto& /*at*/, uint64_t i, void* value) {
      *static_cast<int64_t*>(value) =
          i == bad ? INT64_MIN
                   : CategoryFromWeightsAt(&weights[i * size], size, start,
                                           first + i);
    })) << size;
  }
}

TEST_P(Picks, FromTheTableOfABadRowAreErrors) {
  const auto weights = Copy<float>({1, -1});
  const auto row = Categorical<float>::FromWeights(weights);
  EXPECT_REFUSED(Build(row, 2), "weights");
  const CategoricalTable<> table = Build(row, 2, OnInvalid::kMark);
  EXPECT_REFUSED(Values(table, {}, 3), "workspace");
  weights[1] = 1;
  EXPECT_REFUSED(Build(row, 1), "needs a workspace of");
  EXPECT_REFUSED(
      Build(Categorical<float>::FromWeights({weights.data(), {2, 1}}), 2),
      "a table needs one row");
}

TEST_P(Picks, WithoutReplacementAreInTheOrderOfARace) {
  Random random(191);
  for (const uint64_t size : {1, 2, 257, 5000, 300001}) {
    const auto weights = Make<double>(size);
    for (uint64_t j = 0; j < size; ++j) {
      weights[j] =
          j % 3 == 1
              ? 0
              : std::ldexp(1.0 + random() % 100,
                           size == 257 ? -1074 + 8 * static_cast<int>(j) : 0);
    }
    const State start = RandomState(random);
    std::vector<std::pair<double, int64_t>> scores;
    for (uint64_t j = 0; j < size; ++j) {
      if (weights[j] > 0) {
        scores.emplace_back(
            -std::log(weights[j]) -
                ValueAt(Gumbel<double>{}, SplitChild(start, 0), j),
            j);
      }
    }
    std::sort(scores.begin(), scores.end());

    const auto memory = Make<char>(WeightedPermutationBytes(size));
    const WeightedPermutation<double> op = {weights,
                                            {memory.data(), memory.size()}};
    for (const uint64_t taken : {scores.size(), scores.size() / 100 + 1}) {
      const auto state = Copy<State>({start});
      const uint64_t first = taken / 3;
      const StridedArray out(backend(), {taken - first}, kElementType<int64_t>,
                             random);
      backend().Fill(op, Advancing(state), out.view(), Window{taken, first});
      EXPECT_TRUE(out.Holds([&](const auto& /*at*/, uint64_t i, void* value) {
        *static_cast<int64_t*>(value) = scores[first + i].second;
      })) << size;
      EXPECT_EQ(state[0], Skip(start, 1));
    }
  }
}

}  // namespace
}  // namespace philox::test

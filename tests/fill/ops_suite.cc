// The ops equal their header-only forms, in any layout.

#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "philox/philox.h"
#include "tests/fill/op_test.h"
#include "tests/fill/strided_array.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

template <typename T>
T FromFloat(float x) {
  return internal::ToValue<T>(math::Exact<float>(x));
}

class Ops : public OpTest {
 protected:
  // Any bits at all: NaN, infinities and subnormals too.
  template <typename T, typename Check>
  void WithAnyInputs(const Check& check) {
    for (int trial = 0; trial < 40; ++trial) {
      const Coordinates shape = RandomShape(1 + random()() % 3, random());
      std::vector<T> values(Product(shape));
      const StridedArray in(backend(), shape, kElementType<T>, random());
      in.Set([&](const auto& /*at*/, uint64_t i, void* address) {
        values[i] = internal::BitCast<T>(
            static_cast<internal::UnsignedLike<T>>(random()()));
        Put(values[i], address);
      });
      check(shape, Typed<T>(in.view()), values);
    }
  }

  template <typename T>
  void CheckDropout() {
    WithAnyInputs<T>([&](const Coordinates& shape, const auto& in,
                         const auto& x) {
      const double p = static_cast<double>(random()() % 11) / 10;
      ASSERT_TRUE(Holds(Dropout<T>{in, p}, shape, random()() % 9,
                        [&](const State& state, uint64_t i, uint64_t index) {
                          return DropoutAt(x[i], p, state, index);
                        }));
    });
  }

  template <typename H>
  void CheckStochasticRound() {
    WithAnyInputs<float>([&](const Coordinates& shape, const auto& in,
                             const auto& x) {
      ASSERT_TRUE(Holds(StochasticRound<H>{in}, shape, random()() % 9,
                        [&](const State& state, uint64_t i, uint64_t index) {
                          return StochasticRoundAt<H>(x[i], state, index);
                        }));
    });
  }

  // The alphas are powers of ten, from `least` to `most`.
  template <typename T>
  void CheckDirichlet(int least, int most, bool with_bad_entry) {
    for (const uint64_t size :
         {1, 2, 3, 5, 16, 31, 33, 100, 1000, 2049, 70001}) {
      const uint64_t rows = 1 + random()() % (size > 1000 ? 3 : 70);
      const auto alpha = Make<T>(rows * size);
      for (uint64_t i = 0; i < alpha.size(); ++i) {
        alpha[i] = static_cast<T>(std::pow(
            10, least + static_cast<int>(random()() % (most - least + 1))));
        if (least < 0 && random()() % 8 == 0) {
          alpha[i] = random()() % 3 * std::numeric_limits<T>::denorm_min();
        }
      }
      if (with_bad_entry) alpha[random()() % alpha.size()] = -1;
      const uint64_t pitch = random()() % 2 * size;
      std::vector<T> row(size);
      ASSERT_TRUE(Holds(Dirichlet<T>{{alpha.data(), {rows, size}, {pitch, 1}}},
                        {rows, size}, 7,
                        [&](const State& state, uint64_t i, uint64_t index) {
                          if (i % size == 0) {
                            DirichletAt(&alpha[i / size * pitch], size, state,
                                        index / size, row.data());
                          }
                          return row[i % size];
                        }))
          << size;
    }
  }

  template <typename T, typename Int>
  void CheckCategorical() {
    constexpr uint64_t kRows = 5;
    for (const uint64_t size : {1, 2, 63, 65, 1024, 1025, 5000, 16385, 50257}) {
      const uint64_t draws = size > 5000 || random()() % 2 == 0 ? 1 : 40;
      const bool logits = random()() % 3 != 0;
      const Coordinates shape = {kRows, 1, size};
      std::vector<T> entries(kRows * size);
      const StridedArray rows(backend(), shape, kElementType<T>, random());
      rows.Set([&](const auto& /*at*/, uint64_t i, void* address) {
        // Row 1 ends in a NaN, and any entry may be impossible.
        const float x = static_cast<float>(random()() % 4096) / 256;
        entries[i] = i == 2 * size - 1 ? InvalidValue<T>()
                     : random()() % 4 == 0
                         ? FromFloat<T>(logits ? -INFINITY : 0)
                         : FromFloat<T>(x);
        Put(entries[i], address);
      });
      const auto heat = Copy<RealOf<T>>({1, 1, 0, -1, 3.5});
      using Op = Categorical<T, Int>;
      const Op op = logits ? Op::FromLogits(Typed<T>(rows.view()),
                                            {heat.data(), {kRows, 1}})
                           : Op::FromWeights(Typed<T>(rows.view()));
      ASSERT_TRUE(Holds(
          op, {kRows, draws}, 3,
          [&](const State& state, uint64_t i, uint64_t index) {
            const T* row = &entries[i / draws * size];
            const int64_t drawn =
                logits ? CategoryFromLogitsAt(row, size, heat[i / draws], state,
                                              index)
                       : CategoryFromWeightsAt(row, size, state, index);
            return drawn < 0 ? InvalidValue<Int>() : static_cast<Int>(drawn);
          }))
          << size << " categories, logits " << logits;
    }
  }
};
INSTANTIATE_TEST_SUITE_P(On, Ops, testing::ValuesIn(Backends()),
                         testing::PrintToStringParamName());

TEST_P(Ops, Dropout) {
  CheckDropout<float>();
  CheckDropout<double>();
  CheckDropout<Half>();
  CheckDropout<BFloat16>();
}

TEST_P(Ops, DropoutWorksInPlace) {
  const auto x = Copy(std::vector<float>(70001, 3));
  backend().Fill(Dropout<float>{x, 0.25}, StateInput::Of(State{}),
                 {x.data(), x.size(), {}}, {});
  for (size_t i = 0; i < x.size(); ++i) {
    ASSERT_EQ(x[i], ValueAt(Bernoulli{0.25}, {}, i) ? 0 : 4);
  }
}

// Large enough for threads on a CPU, and for the run kernel on a GPU.
TEST_P(Ops, LargeOnes) {
  constexpr uint64_t kSize = 1'200'003;
  const auto x = Copy(Values(Uniform<float>{0.1f, 4}, {}, kSize));
  const auto y = Copy(Values(Normal<BFloat16>{}, {}, kSize));
  for (const uint64_t skipped : {0, 0, 8, 3}) {
    ASSERT_TRUE(Holds(Dropout<BFloat16>{y, 0.1}, {kSize}, skipped,
                      [&](const State& state, uint64_t i, uint64_t index) {
                        return DropoutAt(y[i], 0.1, state, index);
                      }));
    ASSERT_TRUE(Holds(StochasticRound<Half>{x}, {kSize}, skipped,
                      [&](const State& state, uint64_t i, uint64_t index) {
                        return StochasticRoundAt<Half>(x[i], state, index);
                      }));
  }
  const auto shares = Make<float>(kSize);
  const Shape rows = {kSize / 3, 3};
  backend().Fill(Dirichlet<float>{{x.data(), rows}}, StateInput::Of(State{}),
                 {shares.data(), rows, {}}, {});
  std::vector<float> expected(kSize);
  for (uint64_t i = 0; i < kSize; i += 3) {
    DirichletAt(&x[i], 3, {}, i / 3, &expected[i]);
  }
  EXPECT_TRUE(SameBytes(shares, expected));
  backend().Fill(Dirichlet<float>{{x.data(), rows}}, StateInput::Of(State{}),
                 {x.data(), rows, {}}, {});
  EXPECT_TRUE(SameBytes(x, expected));
}

TEST_P(Ops, StochasticRound) {
  CheckStochasticRound<Half>();
  CheckStochasticRound<BFloat16>();
}

TEST_P(Ops, Dirichlet) {
  for (const auto& [least, most] : {std::pair(-5, 8), {0, 1}, {-12, -9}}) {
    for (const bool with_bad_entry : {false, true}) {
      CheckDirichlet<float>(least, most, with_bad_entry);
      CheckDirichlet<double>(least, most, with_bad_entry);
    }
  }
}

TEST_P(Ops, Categorical) {
  CheckCategorical<float, int64_t>();
  CheckCategorical<double, int32_t>();
  CheckCategorical<Half, int32_t>();
  CheckCategorical<BFloat16, int64_t>();
}

// Each shape of rows and draws has a method of its own, on each device.
TEST_P(Ops, CategoricalOfAnyShape) {
  const uint64_t sizes[] = {1,   4,   7,    17,    64,    129,
                            512, 513, 4097, 40000, 600001};
  for (const uint64_t size : sizes) {
    for (const uint64_t draws : {1, 3, 33, 20000}) {
      const uint64_t rows = draws > 33 || size > 513
                                ? 2
                                : 1 + random()() % (draws == 1 ? 9000 : 300);
      const auto logits =
          Copy(Values(Normal<float>{0, 2}, RandomState(random()), rows * size));
      const auto out = Make<int32_t>(rows * draws);
      const State state = RandomState(random());
      backend().Fill(Categorical<float, int32_t>::FromLogits(
                         {logits.data(), {rows, 1, size}}),
                     StateInput::Of(state), {out.data(), {rows, draws}, {}},
                     {});
      // The reference sums the whole row for each draw, so long rows are
      // sampled.
      for (uint64_t i = 0; i < out.size();
           i += 1 + out.size() * size / 2'000'000) {
        ASSERT_EQ(out[i], CategoryFromLogitsAt(&logits[i / draws * size], size,
                                               1.0f, state, i))
            << rows << " rows of " << size << ", draws " << draws << ", at "
            << i;
      }
    }
  }
}

TEST_P(Ops, CategoricalTakesAStateForEachRowAndIgnoresPadding) {
  constexpr uint64_t kRows = 6;
  constexpr uint64_t kPadded = 50304;
  const auto logits = Copy(Values(Normal<float>{0, 2}, {}, kRows * kPadded));
  for (uint64_t i = 0; i < logits.size(); ++i) {
    if (i % kPadded >= 50257) logits[i] = -INFINITY;
  }
  std::vector<State> starts(kRows);
  for (State& state : starts) state = RandomState(random());
  for (const uint64_t size : {50257ul, kPadded}) {
    const auto states = Copy(starts);
    const auto tokens = Make<int64_t>(kRows);
    const auto op = Categorical<float>::FromLogits(
        {logits.data(), {kRows, size}, {kPadded, 1}}, 0.7f);
    backend().Fill(op, AdvancingEach(states), {tokens.data(), kRows, {}}, {});
    for (uint64_t b = 0; b < kRows; ++b) {
      EXPECT_EQ(tokens[b], CategoryFromLogitsAt(&logits[b * kPadded], 50257,
                                                0.7f, starts[b], 0));
      EXPECT_EQ(states[b], Skip(starts[b], 1));
    }
  }
}

TEST_P(Ops, RareCategoriesGetTheirMass) {
  constexpr uint64_t kSize = 131072;
  constexpr uint64_t kDraws = 1 << 20;
  const auto logits = Copy(Values(Uniform<float>{-20, -17}, {}, kSize));
  logits[0] = 0;
  double rare = 0;
  for (uint64_t j = 1; j < kSize; ++j) rare += std::exp(double{logits[j]});
  const auto out = Make<int32_t>(kDraws);
  backend().Fill(Categorical<float, int32_t>::FromLogits(logits),
                 StateInput::Of(State::FromSeed(1)), {out.data(), kDraws, {}},
                 {});
  const double expected = kDraws * rare / (1 + rare);
  EXPECT_NEAR(kDraws - std::count(out.data(), out.data() + kDraws, 0), expected,
              5 * std::sqrt(expected));
}

TEST_P(Ops, Permutation) {
  for (const uint64_t n : {1ul, 3ul, 20ul, 21ul, 1000ul, 65537ul, 1ul << 20,
                           1'000'000'000'000ul, 1ul << 63}) {
    const uint64_t count = std::min<uint64_t>(n, n == 1 << 20 ? n : 3001);
    const auto expected = [&](const State& state, uint64_t /*i*/,
                              uint64_t index) {
      return static_cast<int64_t>(PermutationAt(n, state, index));
    };
    ASSERT_TRUE(Holds(Permutation<>{n}, {count}, n - count, expected)) << n;
    if (n >> 31 != 0) continue;
    ASSERT_TRUE(Holds(Permutation<int32_t>{n}, {count}, 0, expected)) << n;
  }
}

TEST_P(Ops, RefuseBadArgumentsAndKeepTheState) {
  const auto state = Copy<State>({State{}});
  const auto x = Make<float>(64);
  const auto in = Make<float>(64);
  const auto run = [&](const auto& op, const Shape& shape,
                       const Placement& where = {}) {
    backend().Fill(op, Advancing(state), {x.data(), shape, {}}, where);
  };
  EXPECT_REFUSED(run(Permutation<>{3}, 4), "cannot take 4 positions of n = 3");
  EXPECT_REFUSED(run(Permutation<int32_t>{1ul << 32}, 4),
                 "n must be from 0 to 2.31 for int32");
  EXPECT_REFUSED(run(Permutation<int8_t>{3}, 1), "dtype must be one of");
  EXPECT_REFUSED(run(Dropout<float>{in, 1.5}, 64),
                 "p must be from 0 to 1, but is 1.5");
  EXPECT_REFUSED(run(Dropout<float>{in, 0.5}, 63),
                 "x of shape .64. does not broadcast");
  EXPECT_REFUSED(run(StochasticRound<Half>{x}, 64), "overlaps x");
  EXPECT_REFUSED(run(Dirichlet<float>{{x.data() + 1, 63}}, 63),
                 "overlaps alpha");
  EXPECT_REFUSED(run(Dirichlet<float>{in}, 64, Window{65}), "whole rows");
  EXPECT_REFUSED(run(Categorical<float>::FromLogits(in, -1), 1),
                 "temperature must be");
  EXPECT_REFUSED(run(Categorical<float>::FromWeights({in.data(), {2, 0}}), 2),
                 "1 to 8388608 categories");
  EXPECT_REFUSED(run(Categorical<float>::FromWeights({in.data(), {2, 3}}), 3),
                 "does not broadcast");
  EXPECT_REFUSED(
      run(Categorical<float>::FromWeights({x.data() + 63, 64, -1}), 1),
      "overlaps weights");
  EXPECT_EQ(state[0], State{});
  EXPECT_TRUE(SameBytes(x, Make<float>(64)));
}

}  // namespace
}  // namespace philox::test

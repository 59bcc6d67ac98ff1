// Sample equals a plain reference that sorts the row.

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

PHILOX_TEST_ON_EVERY_BACKEND(Samples);

using Row = std::vector<float>;

struct Settings {
  float temperature = 1;
  int64_t top_k = 0;
  float top_p = 1;
  float min_p = 0;
};

struct Winner {
  int64_t token;
  double log_prob;
};

// The tokens that the filters keep, with their log-probabilities.
std::vector<Winner> Kept(const Row& row, const Settings& s) {
  std::vector<int64_t> order(row.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) {
    return row[a] != row[b] ? row[a] > row[b] : a < b;
  });
  while (row[order.back()] == -INFINITY) order.pop_back();
  if (s.top_k != 0) order.resize(std::min<size_t>(s.top_k, order.size()));

  const float peak = row[order[0]];
  const auto scale =
      internal::RowScale<math::Exact<float>>::For(peak, true, s.temperature);
  if (s.top_p < 1) {
    // Masses have at most 63 bits and p has 24, so the comparison is exact.
    int exponent = 0;
    const auto digits =
        static_cast<Int128>(std::frexp(s.top_p, &exponent) * 0x1p24);
    Int128 total = 0;
    for (const int64_t j : order) total += scale.Weight(row[j]);
    size_t count = 0;
    for (Int128 mass = 0;
         count == 0 || mass << (24 - exponent) < total * digits;) {
      mass += scale.Weight(row[order[count++]]);
    }
    order.resize(count);
  }
  if (s.min_p > 0) {
    const float least = std::fma(static_cast<float>(std::log(double{s.min_p})),
                                 s.temperature, peak);
    while (row[order.back()] < least) order.pop_back();
  }

  const auto relative = [&](int64_t j) {
    return (double{row[j]} - peak) / s.temperature;
  };
  double sum = 0;
  for (const int64_t j : order) sum += std::exp(relative(j));
  std::vector<Winner> kept(order.size());
  for (size_t i = 0; i < order.size(); ++i) {
    kept[i] = {order[i], relative(order[i]) - std::log(sum)};
  }
  return kept;
}

// All kept tokens, in the order in which they finish draw `index`'s race.
std::vector<Winner> Finishers(const Row& row, const Settings& s,
                              const State& state, uint64_t index) {
  std::vector<Winner> kept = Kept(row, s);
  const State noise = SplitChild(Skip(state, index), 0);
  Row scores(row.size());
  for (const auto& [j, unused] : kept) {
    scores[j] =
        std::fma(ValueAt(Gumbel<float>{}, noise, j), s.temperature, row[j]);
  }
  std::sort(kept.begin(), kept.end(), [&](const Winner& a, const Winner& b) {
    return scores[a.token] != scores[b.token]
               ? scores[a.token] > scores[b.token]
               : a.token < b.token;
  });
  return kept;
}

template <typename T>
T Narrow(float x) {
  if constexpr (std::is_same_v<T, float>) {
    return x;
  } else {
    return {static_cast<uint16_t>(
        math::RoundOrOverflowToFloat16<T>(math::Exact<float>(x)).raw)};
  }
}

// Flat, peaked, far from 0, full of ties, or mostly -inf. Each is exact in T.
template <typename T>
Row RandomRow(uint64_t size, Random& random) {
  const float scales[] = {0, 1e-3f, 1, 1, 3, 3, 40, 3000};
  const Normal<float> normal = {random() % 3 == 0 ? -100.0f : 0.0f,
                                scales[random() % 8]};
  const bool ties = random() % 4 == 0;
  const uint64_t masked = random() % 3 == 0 ? random() % 101 : 0;
  Engine engine(random());
  Row row(size);
  for (float& x : row) {
    x = normal(engine);
    x = engine() % 100 < masked
            ? -INFINITY
            : static_cast<float>(Narrow<T>(ties ? std::round(x) : x));
  }
  row[random() % size] = normal.loc;
  return row;
}

Settings RandomSettings(uint64_t size, Random& random) {
  const float temperatures[] = {0, 1e-30f, 1e-3f, 0.3f, 0.7f,
                                1, 1,      1,     5,    1e20f};
  const uint64_t ks[] = {0,   0,   0,    0,        1,        2,    50,      50,
                         200, 257, 3000, size / 2, size - 1, size, size + 1};
  const float ps[] = {1,    1,     1,    1,    0,    1e-3f,
                      0.2f, 0.25f, 0.5f, 0.9f, 0.9f, 0x1.fffffep-1f};
  const float mins[] = {0, 0, 0, 0, 0, 1e-30f, 0.05f, 1};
  return {temperatures[random() % 10], static_cast<int64_t>(ks[random() % 15]),
          ps[random() % 12], mins[random() % 8]};
}

// A batch with a state, a position and settings for each row, in a random
// layout.
template <typename T>
void ExpectBatch(const Backend& backend, uint64_t rows, uint64_t size,
                 Random& random) {
  const Buffer<float> temperatures(backend, rows);
  const Buffer<int64_t> top_ks(backend, rows);
  const Buffer<double> top_ps(backend, rows);
  const Buffer<float> min_ps(backend, rows);
  const Buffer<State> states(backend, rows);
  const Buffer<int32_t> positions(backend, rows);
  const bool filters = random() % 5 != 0;
  std::vector<Row> all(rows);
  std::vector<Settings> settings(rows);
  for (uint64_t b = 0; b < rows; ++b) {
    all[b] = RandomRow<T>(size, random);
    Settings& s = settings[b] = RandomSettings(size, random);
    if (!filters) s = {s.temperature};
    std::tie(temperatures[b], top_ks[b], top_ps[b], min_ps[b]) =
        std::tie(s.temperature, s.top_k, s.top_p, s.min_p);
    states[b] = RandomState(random);
    positions[b] = static_cast<int32_t>(random() % 1000);
  }
  // Half of the batches are dense, since those have loads of their own.
  const Buffer<T> dense(backend, rows * size);
  const StridedArray strided(backend, {rows, size}, kElementType<T>, random);
  strided.Set([&](const auto& /*at*/, uint64_t i, void* address) {
    *static_cast<T*>(address) = dense[i] = Narrow<T>(all[i / size][i % size]);
  });
  Sample<T> op = {{dense.data(), {rows, size}}, temperatures};
  if (random() % 2 == 0) {
    op.logits = {static_cast<T*>(strided.view().data),
                 {rows, size},
                 strided.view().strides};
  }
  if (filters) op = {op.logits, temperatures, top_ks, top_ps, min_ps};

  const uint64_t count = random() % 3 == 0 ? std::min<uint64_t>(size, 3) : 1;
  op.num_samples = count;
  op.replace = random() % 2 == 0;
  const Buffer<float> log_probs(backend, rows * count);
  if (random() % 2 == 0) op.log_probs = {log_probs.data(), {rows, count}};
  const Buffer<int64_t> tokens(backend, rows * count);
  backend.Fill(op,
               StateInput::OfBatch(HostStates(states.data(), rows).words, false,
                                   positions),
               {tokens.data(), {rows, count}, {}}, {}, OnInvalid::kMark);

  for (uint64_t i = 0; i < rows * count; ++i) {
    const uint64_t b = i / count;
    const Settings& s = settings[b];
    const auto finishers = Finishers(all[b], s, FoldIn(states[b], positions[b]),
                                     op.replace ? i % count : 0);
    const uint64_t place = op.replace ? 0 : i % count;
    ASSERT_EQ(tokens[i],
              place < finishers.size() ? finishers[place].token : INT64_MIN)
        << "size " << size << ", T " << s.temperature << ", k " << s.top_k
        << ", p " << s.top_p << ", min " << s.min_p << ", place " << place
        << ", logs " << op.log_probs.has_value();
    if (!op.log_probs || place >= finishers.size()) continue;
    if (s.temperature == 0) {
      ASSERT_EQ(log_probs[i], place == 0 ? 0 : -INFINITY);
    } else {
      const double expected = finishers[place].log_prob;
      ASSERT_NEAR(log_probs[i], expected, 2e-6 * (1 - expected));
    }
  }
}

TEST_P(Samples, EqualTheReference) {
  Random random(180);
  for (const uint64_t size :
       {1, 2, 3, 7, 64, 255, 256, 257, 1000, 4099, 50257}) {
    for (int trial = 0; trial < (size < 5000 ? 8 : 2) && !HasFailure();
         ++trial) {
      const uint64_t rows = size < 5000 ? 1 + random() % 30 : 6;
      ExpectBatch<float>(backend(), rows, size, random);
      ExpectBatch<BFloat16>(backend(), rows, size, random);
      ExpectBatch<Half>(backend(), rows, size, random);
    }
  }
  // On a GPU, many rows get smaller groups, and long ones get the largest.
  ExpectBatch<float>(backend(), 600, 1028, random);
  ExpectBatch<BFloat16>(backend(), 3, 262144, random);
}

TEST_P(Samples, FollowWindowsAndAdvanceABlockForEachDraw) {
  Random random(181);
  const Row row = RandomRow<float>(300, random);
  const auto logits = Copy(row);
  const auto state = Copy<State>({State{}});
  const StridedArray out(backend(), {4, 5}, kElementType<int32_t>, random);
  backend().Fill(Sample<float, int32_t>{logits, 0.7}, Advancing(state),
                 out.view(), Window{{9, 5}, {2, 0}});
  EXPECT_TRUE(out.Holds([&](const auto& /*at*/, uint64_t i, void* value) {
    *static_cast<int32_t*>(value) = static_cast<int32_t>(
        SampleAt(row.data(), row.size(), 0.7f, {}, 10 + i));
  }));
  EXPECT_EQ(state[0], Skip(State{}, 45));
}

TEST_P(Samples, TakeSeveralPositionsForEachState) {
  const auto logits = Copy(Values(Normal<float>{}, {}, 2 * 3 * 100));
  const auto states = Copy<State>({State::FromSeed(1), State::FromSeed(2)});
  const auto positions = Copy<int64_t>({5, 90, 6, 91, 7, 92});
  const auto tokens = Make<int64_t>(6);
  const auto normals = Make<float>(12);
  const auto input =
      StateInput::OfBatch(HostStates(states.data(), 2).words, false,
                          {positions.data(), {2, 3}, {1, 2}});
  backend().Fill(Sample<float>{{logits.data(), {2, 3, 100}}}, input,
                 {tokens.data(), {2, 3}, {}}, {});
  backend().Fill(Normal<float>{}, input, {normals.data(), {2, 3, 2}, {}}, {});
  for (size_t i = 0; i < 6; ++i) {
    const State child = FoldIn(states[i / 3], positions[i % 3 * 2 + i / 3]);
    EXPECT_EQ(tokens[i], SampleAt(&logits[100 * i], 100, 1, child, 0));
    EXPECT_EQ(normals[2 * i + 1], ValueAt(Normal<float>{}, child, 1));
  }
  EXPECT_REFUSED(
      backend().Fill(Normal<float>{}, input, {normals.data(), {2, 6}, {}}, {}),
      "the shape of positions");
}

TEST_P(Samples, OfShardsCombineByOneMaxAndIgnorePadding) {
  constexpr uint64_t kRows = 20;
  constexpr uint64_t kSize = 50304;
  const auto logits = Copy(Values(Normal<float>{0, 2}, {}, kRows * kSize));
  for (uint64_t i = 0; i < logits.size(); ++i) {
    if (i % kSize >= 50257) logits[i] = -INFINITY;
  }
  const auto tokens = Make<int64_t>(kRows);
  const auto keys = Make<int64_t>(kRows);
  std::vector<int64_t> largest(kRows, INT64_MIN);
  const uint64_t ends[] = {0, 1, 3, 12566, 25133, 40000, 50257, kSize};
  for (int shard = 0; shard < 7; ++shard) {
    Sample<float> op = {{&logits[ends[shard]],
                         {kRows, ends[shard + 1] - ends[shard]},
                         {kSize, 1}}};
    op.first_token = ends[shard];
    op.sort_keys = {keys.data(), kRows};
    backend().Fill(op, StateInput::Of(State{}), {tokens.data(), kRows, {}}, {});
    for (uint64_t b = 0; b < kRows; ++b) {
      largest[b] = std::max(largest[b], keys[b]);
    }
  }
  EXPECT_EQ(TokenOf(keys[0]), INT32_MIN);
  backend().Fill(Sample<float>{{logits.data(), {kRows, kSize}}},
                 StateInput::Of(State{}), {tokens.data(), kRows, {}}, {});
  for (uint64_t b = 0; b < kRows; ++b) {
    EXPECT_EQ(tokens[b], SampleAt(&logits[b * kSize], 50257, 1, {}, b));
    EXPECT_EQ(TokenOf(largest[b]), tokens[b]);
  }
}

TEST_P(Samples, AtATinyTemperatureAreTheLargest) {
  const auto logits =
      Copy<Half>({Narrow<Half>(2.875f), Narrow<Half>(2.955f),
                  Narrow<Half>(11.06f), Narrow<Half>(-INFINITY)});
  for (const float temperature : {1e-5f, 1e-20f, 1e-38f, 1e-45f, 0.0f}) {
    for (const float top_p : {1.0f, 0.9f, 0.1f}) {
      EXPECT_THAT(Values(Sample<Half>{logits, temperature, 0, top_p}, {}, 50),
                  testing::Each(2));
    }
  }
}

TEST_P(Samples, SeldomChangeWithSlightlyOtherLogits) {
  constexpr uint64_t kRows = 512;
  constexpr uint64_t kSize = 50257;
  const auto logits = Copy(Values(Normal<float>{0, 3}, {}, kRows * kSize));
  const Sample<float> op = {{logits.data(), {kRows, kSize}}};
  const auto before = Values(op, State::FromSeed(1), kRows);
  const auto noise =
      PerElement(Normal<float>{0, 1e-3f}).With(&Normal<float>::loc, logits);
  backend().Fill(noise, StateInput::Of(State::FromSeed(2)),
                 {logits.data(), logits.size(), {}}, {});
  const auto after = Values(op, State::FromSeed(1), kRows);
  EXPECT_LE(std::inner_product(before.begin(), before.end(), after.begin(), 0,
                               std::plus(), std::not_equal_to()),
            2);
}

TEST_P(Samples, RefuseBadArgumentsAndKeepTheState) {
  const auto state = Copy<State>({State{}});
  const auto logits = Copy(Row(8));
  const auto out = Make<int64_t>(16);
  const auto run = [&](const Sample<float>& op, const Shape& shape = 1) {
    backend().Fill(op, Advancing(state), {out.data(), shape, {}}, {});
  };
  EXPECT_REFUSED(run({logits, -1}),
                 "temperature must be from 0 to 1e20, but is -1");
  EXPECT_REFUSED(run({logits, 1, -1}), "top_k must be at least 0");
  EXPECT_REFUSED(run({logits, 1, 0, 1.5}), "top_p must be from 0 to 1");
  EXPECT_REFUSED(run({logits, 1, 0, 1, NAN}), "min_p must be from 0 to 1");
  EXPECT_REFUSED(run({{logits.data(), {1, 0}}}), "1 to 8388608 tokens");
  EXPECT_REFUSED(run({logits, 1, 0, 1, 0, 9, false}, 9),
                 "cannot take num_samples = 9 of 8");
  EXPECT_REFUSED(run({logits, 1, 0, 1, 0, 3}, 4),
                 "must have a last dimension of 3");
  Sample<float> shard = {logits, 1, 5};
  shard.first_token = 8;
  EXPECT_REFUSED(run(shard), "need the whole row");
  EXPECT_EQ(state[0], State{});
  EXPECT_TRUE(SameBytes(out, Make<int64_t>(16)));
}

}  // namespace
}  // namespace philox::test

#include "tests/fill/random_argmax.h"

#include <algorithm>
#include <tuple>

namespace philox::test {
namespace {

using Runner = std::function<void(const Request&)>;

constexpr State kStart = State::FromSeed(170);

// Rows 2 and up of a larger output. `best` is transposed.
void ExpectValues(const Backend& memory, const Runner& run, uint64_t rows,
                  uint64_t draws, uint64_t size) {
  const Buffer<float> scores(memory, rows * size);
  for (uint64_t i = 0; i < scores.size(); ++i) {
    scores[i] = static_cast<float>(ValueAt(Integers<int>{0, 9}, State{}, i));
  }
  const Buffer<int32_t> out(memory, rows * draws);
  const Buffer<float> best(memory, rows * draws);
  const Buffer<DrawCount> count(memory, std::vector<DrawCount>{0});
  Arguments arguments(RandomArgmaxSchema());
  arguments.Set("scores", View<const float>(scores.data(), {rows, 1, size}))
      .Set("best", View<float>(best.data(), {rows, draws}, {1, rows}));
  State state = kStart;
  run({arguments,
       StateInput::Of(HostState(state).words, true),
       {out.data(), {rows, draws}, {}},
       Window{{rows + 2, draws}, {2, 0}},
       {count.data(), sizeof(DrawCount)}});

  EXPECT_EQ(state, Skip(kStart, (rows + 2) * draws));
  EXPECT_EQ(count[0], rows * draws);
  for (uint64_t i = 0; i < rows * draws; ++i) {
    const State child = FoldIn(Skip(kStart, 2 * draws + i), 0);
    std::tuple<float, uint64_t, uint64_t> top = {-1, 0, 0};
    for (uint64_t j = 0; j < size; ++j) {
      top = std::max(top, {scores[i / draws * size + j],
                           ValueAt(Bits<uint64_t>{}, child, j), j});
    }
    ASSERT_EQ(out[i], std::get<2>(top)) << i;
    ASSERT_EQ(best[i % draws * rows + i / draws], std::get<0>(top)) << i;
  }
}

void ExpectRefusals(const Backend& memory, const Runner& run) {
  const Buffer<float> x(memory, 32);
  State state = kStart;
  const auto call = [&](const View<float>& best, const Workspace& workspace) {
    Arguments arguments(RandomArgmaxSchema());
    arguments.Set("scores", View<const float>(x.data(), 8)).Set("best", best);
    run({arguments,
         StateInput::Of(HostState(state).words, true),
         {&x[8], 4, {}},
         {},
         workspace});
  };
  const View<float> best = {&x[12], 4};
  const Workspace workspace = {&x[16], 8};
  EXPECT_REFUSED(call({&x[12], 3}, workspace), "best must have out's shape");
  EXPECT_REFUSED(call({&x[12], 4, 0}, workspace), "best.* overlaps itself");
  EXPECT_REFUSED(call({&x[11], 4}, workspace), "out .*overlaps best");
  EXPECT_REFUSED(call({&x[4], 4}, workspace), "best .*overlaps scores");
  EXPECT_REFUSED(call(best, {}), "needs a workspace of 4 bytes, but has 0");
  EXPECT_REFUSED(call(best, {&x[17], 8}), "workspace .*not aligned to 16");
  EXPECT_REFUSED(call(best, {&x[12], 8}), "workspace .*overlaps best");
  EXPECT_REFUSED(call(best, {&x[8], 8}), "out .*overlaps workspace");
  EXPECT_EQ(state, kStart);
  EXPECT_TRUE(SameBytes(x, Buffer<float>(memory, 32)));
}

}  // namespace

void ExpectRandomArgmax(const Backend& memory, const Runner& run) {
  ExpectValues(memory, run, 1, 1, 1);
  ExpectValues(memory, run, 37, 5, 3);
  ExpectValues(memory, run, 3, 70, 100);
  ExpectValues(memory, run, 2, 3, 20001);
  ExpectRefusals(memory, run);
}

}  // namespace philox::test

// Bad arguments get an error that names them, and lose nothing.

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "tests/support/backend.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

class Errors : public BackendTest {
 protected:
  static constexpr State kStart = {{1, 2}, 3};
  static constexpr uint64_t kTop = uint64_t{1} << 63;

  void SetUp() override {
    BackendTest::SetUp();
    if (IsSkipped()) return;
    state_ = Copy<State>({kStart});
    out_ = Make<float>(64);
  }

  float* x() const { return out_->data(); }
  StateInput state() const { return Advancing(*state_); }

  template <typename D = Normal<float>>
  void ExpectRefused(const std::string& pattern, const AnyView& out,
                     const Placement& where = {}, const D& distribution = {}) {
    ExpectRefusedWith(pattern, distribution, state(), out, where);
  }

  template <typename D>
  void ExpectRefusedWith(const std::string& pattern, const D& distribution,
                         const StateInput& state, const AnyView& out,
                         const Placement& where = {}) {
    EXPECT_REFUSED(backend().Fill(distribution, state, out, where), pattern);
    EXPECT_EQ((*state_)[0], kStart) << pattern;
    EXPECT_TRUE(SameBytes(*out_, Make<float>(64))) << pattern;
  }

 private:
  std::optional<Buffer<State>> state_;
  std::optional<Buffer<float>> out_;
};
INSTANTIATE_TEST_SUITE_P(On, Errors, testing::ValuesIn(Backends()),
                         testing::PrintToStringParamName());

TEST_P(Errors, Parameters) {
  const AnyView out = {x(), 8, {}};
  ExpectRefused("normal: scale must be finite and at least 0, but is -1", out,
                {}, Normal<float>{0, -1});
  ExpectRefused("loc must be finite, but is nan", out, {}, Normal<float>{NAN});
  ExpectRefused("finite in the output type .loc = 0, scale = 1e.38.", out, {},
                Normal<float>{0, 1e38f});
  ExpectRefused("high must be finite, but is inf", out, {},
                Uniform<float>{0, INFINITY});
  ExpectRefused("low must be at most high .low = 3, high = 2.", out, {},
                Uniform<float>{3, 2});
  ExpectRefused("finite in the output type .loc = 1e.06", out, {},
                Normal<Half>{1e6, 1});
  ExpectRefused("finite in the output type", out, {}, Normal<Half>{0, 1e4});
  ExpectRefused("high - low must be finite", out, {},
                Uniform<float>{-3e38f, 3e38f});
  ExpectRefused("finite in the output type", out, {}, Uniform<Half>{0, 1e5f});
  ExpectRefused("must have a value in", out, {},
                Uniform<BFloat16>{1.001f, 1.002f});
}

TEST_P(Errors, ParameterArrays) {
  using D = Normal<float>;
  const auto three = Copy<float>({1, 2, 3});
  ExpectRefused("loc of shape .3. does not broadcast to out's shape .3, 2.",
                {x(), {3, 2}, {}}, {}, PerElement(D{}).With(&D::loc, three));
  ExpectRefused("does not broadcast", {x(), 3, {}}, {},
                PerElement(D{}).With(&D::loc, {three.data(), {1, 3}}));
  ExpectRefused("scale must be", {x(), 3, {}}, {},
                PerElement(D{0, -1}).With(&D::loc, three));
  ExpectRefused("out at .* overlaps scale", {x(), 3, {}}, {},
                PerElement(D{}).With(&D::scale, {x() + 1, 3}));
}

TEST_P(Errors, AnArrayThatCouldBeMeantForEachState) {
  using D = Normal<float>;
  const auto states = Copy<State>({kStart, kStart, kStart});
  const auto three = Copy<float>({1, 2, 3});
  const auto with = [&](const Shape& shape) {
    return PerElement(D{}).With(&D::loc, {three.data(), shape});
  };
  const AnyView out = {x(), {3, 3}, {}};
  ExpectRefusedWith("loc is ambiguous", with(3), AdvancingEach(states), out);
  const auto logits = Copy(std::vector<float>(15));
  const auto picks = [&](const Shape& shape) {
    return Categorical<float, int>::FromLogits({logits.data(), shape});
  };
  EXPECT_REFUSED(backend().Fill(picks({3, 5}), AdvancingEach(states), out, {}),
                 "logits is ambiguous");
  EXPECT_EQ(states[0], kStart);
  for (const Shape& shape : {Shape{3, 1}, Shape{1, 3}}) {
    backend().Fill(with(shape), AdvancingEach(states), out, {});
  }
  backend().Fill(picks({3, 1, 5}), AdvancingEach(states), out, {});
  // The last dimension of alpha is a row, and counts no states.
  backend().Fill(Dirichlet<float>{three}, AdvancingEach(states), out, {});
  EXPECT_EQ(states[0], Skip(kStart, 4));
}

TEST_P(Errors, Outputs) {
  ExpectRefused("out is null", {nullptr, 1, {}});
  ExpectRefused("not aligned to 4", {reinterpret_cast<char*>(x()) + 2, 1, {}});
  ExpectRefused("out .-1. has a size that is negative", {x(), -1, {}});
  ExpectRefused("more than 2.63", {x(), {1ul << 32, 1ul << 32}, {}});
  ExpectRefused("does not fit in memory", {x(), kTop, {}});
  ExpectRefused("does not fit in memory", {x(), 2, INT64_MIN});
  ExpectRefused("shape .2, 2. but strides .1.", {x(), {2, 2}, 1});
  ExpectRefused("overlaps itself", {x(), 2, 0});
  ExpectRefused("overlaps itself", {x() + 8, {3, 3}, {2, -1}});
  EXPECT_REFUSED(Shape(std::vector<int>(9, 1)), "8 dimensions, not 9");
}

TEST_P(Errors, Windows) {
  const AnyView out = {x(), {2, 3}, {}};
  ExpectRefused("differ in rank", out, Window{6});
  ExpectRefused("origin .1. and", out, Window{{2, 3}, 1});
  ExpectRefused("step .1. and", out, Window{{2, 3}, {}, 1});
  ExpectRefused("outside global_shape .2, 3. in dimension 1", out,
                Window{{2, 3}, {0, 1}});
  ExpectRefused("origin .-1, 0. reaches outside", out, Window{{9, 9}, {-1, 0}});
  ExpectRefused("reaches outside", out, Window{{9, 4}, {}, {1, 2}});
  ExpectRefused("reaches outside", out, Window{{9, 9}, {}, {1, kTop}});
  ExpectRefused("step .0, 1. must be", out, Window{{9, 9}, {}, {0, 1}});
  ExpectRefused("more than 2.63", out, Window{{kTop / 2, 3}});
}

TEST_P(Errors, IndexLists) {
  const auto indices = Copy<int32_t>({0, 9, -1});
  ExpectRefused("a row for each of 3 indices", {x(), 4, {}},
                IndexList{indices, 10});
  ExpectRefused("values_per_index is 1", {x(), 6, {}}, IndexList{indices, 10});
  ExpectRefused("more than 2.63", {x(), 6, {}}, IndexList{indices, kTop, 2});
  ExpectRefused("indices is null", {x(), 3, {}},
                IndexList{{static_cast<int*>(nullptr), 3}, 10});
}

TEST_P(Errors, States) {
  const Normal<float> normal;
  const auto refuses = [&](const char* pattern, const StateInput& input) {
    ExpectRefusedWith(pattern, normal, input, {x(), 8, {}});
  };
  const auto one = [](HostState s) { return StateInput::Of(s.words, true); };
  auto* const inside = reinterpret_cast<uint64_t*>(x());
  uint64_t* const good = state().words.counter;
  refuses("state is null", one(static_cast<uint64_t*>(nullptr)));
  refuses("not aligned to 8", one(reinterpret_cast<uint64_t*>(x() + 9)));
  refuses("inside its counter", one({good, good + 1}));
  refuses("overlaps state", one(inside + 3));
  refuses("overlaps state", one({good, inside}));
  refuses("states overlap each other",
          StateInput::OfBatch(HostStates(good, 2, 0).words, true));
  refuses("a row for each of 3 states",
          StateInput::OfBatch(HostStates(inside + 4, 3).words, true));
  refuses("2 positions for 1 states",
          StateInput::OfBatch(HostStates(good, 1).words, false, {good, 2}));
}

}  // namespace
}  // namespace philox::test

// A bad entry in an array is an error: at once on the CPU, and late on a GPU.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "philox/philox.h"
#include "tests/fill/strided_array.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/cases.h"

namespace philox::test {
namespace {

class BadEntries : public BackendTest {
 protected:
  using Call = std::function<void(const StateInput&, void* out, OnInvalid)>;

  // The CPU's message must match `on_host`, and a GPU's must name `array`.
  // Returns what the call writes when it asks for markers alone.
  template <typename T>
  std::vector<T> ExpectError(size_t size, const std::string& on_host,
                             const std::string& array, const Call& call) {
    constexpr State kStart = State::FromSeed(1);
    const auto state = Copy<State>({kStart});
    const auto out = Make<T>(size);
    EXPECT_REFUSED(call(Advancing(state), out.data(), OnInvalid::kError),
                   backend().is_gpu() ? "an earlier call.* " + array : on_host);

    const auto marked_state = Copy<State>({kStart});
    const auto marked = Make<T>(size);
    call(Advancing(marked_state), marked.data(), OnInvalid::kMark);
    EXPECT_TRUE(SameBytes(out, backend().is_gpu() ? marked : Make<T>(size)))
        << on_host;
    EXPECT_EQ(state[0], backend().is_gpu() ? marked_state[0] : kStart);
    return marked.ToVector();
  }

  template <typename D>
  auto ExpectError(const D& what, const Shape& shape,
                   const std::string& on_host, const std::string& array,
                   const Placement& where = {}) {
    using T = std::conditional_t<std::is_same_v<typename D::Value, bool>,
                                 uint8_t, typename D::Value>;
    return ExpectError<T>(
        Product({shape.begin(), shape.end()}), on_host, array,
        [&](const StateInput& state, void* out, OnInvalid on_invalid) {
          backend().Fill(what, state, {out, shape, {}}, where, on_invalid);
        });
  }
};
INSTANTIATE_TEST_SUITE_P(On, BadEntries, testing::ValuesIn(Backends()),
                         testing::PrintToStringParamName());

TEST_P(BadEntries, ThatWouldGivePlausibleNumbers) {
  using Counts = Poisson<int64_t>;
  const auto rates = Copy<double>({4, -1e-17, 4, -1e-17});
  EXPECT_EQ(ExpectError(PerElement(Counts{}).With(&Counts::lam, rates), 4,
                        "poisson: lam.1. must be from 0 to 1e15, but is -1e-17",
                        "lam")[3],
            INT64_MIN);

  using Bytes = Integers<uint8_t>;
  const auto highs = Copy<int64_t>({300});
  EXPECT_EQ(ExpectError(PerElement(Bytes{}).With(&Bytes::high, highs), 1,
                        "hold every value.*low = 0, high.0. = 300", "high")[0],
            255);

  const auto chances = Copy<double>({1.5});
  EXPECT_EQ(ExpectError(PerElement(Bernoulli{}).With(&Bernoulli::p, chances), 1,
                        "p.0. must be from 0 to 1", "p")[0],
            0);

  const auto x = Copy<float>({1, INFINITY, NAN, 1e30f});
  EXPECT_EQ(static_cast<float>(ExpectError(StochasticRound<Half>{x}, 4,
                                           "range.*x.3. = 1e.30", "x")[3]),
            65504);
}

TEST_P(BadEntries, AreNamedByTheirIndexInEachArray) {
  using D = Uniform<float>;
  const auto lows = Copy<float>({0, 0, 3});
  const auto highs = Copy<float>({4, 2, 4, 4});
  const auto values =
      ExpectError(PerElement(D{})
                      .With(&D::low, {lows.data(), {3, 1}})
                      .With(&D::high, highs),
                  {2, 3, 4}, "low.2, 0. = 3, high.1. = 2", "low or high");
  for (size_t i = 0; i < values.size(); ++i) {
    EXPECT_EQ(std::isnan(values[i]), i % 12 == 9);
  }
}

// One bad entry anywhere, in any layout, for every parameter that has limits.
TEST_P(BadEntries, AreFoundInEveryDistribution) {
  Random random(1);
  for (const Case& c : AllCases()) {
    for (size_t p = 0; p < c.schema().arguments.size(); ++p) {
      const Argument& parameter = c.schema().arguments[p];
      if (parameter.type.dtype < DType::kFloat32) continue;
      const Coordinates shape = RandomShape(1 + random() % 3, random);
      const uint64_t bad = random() % Product(shape);
      std::string subscript;
      const StridedArray array(backend(), shape, parameter.type, random);
      array.Set([&](const Coordinates& at, uint64_t i, void* entry) {
        std::memcpy(entry, c.scalar(p), parameter.type.size);
        if (i != bad) return;
        // A NaN, in the last part of a complex number.
        const size_t part = parameter.type.alignment;
        std::memset(static_cast<char*>(entry) + parameter.type.size - part,
                    0xFF, part);
        for (const uint64_t x : at) {
          subscript += (subscript.empty() ? "" : ", ") + std::to_string(x);
        }
      });
      Arguments arguments = c.arguments;
      arguments.Set(p, array.view());
      ExpectError<char>(
          Product(shape) * c.value_size(),
          parameter.name + ("." + subscript + ". must be"), parameter.name,
          [&](const StateInput& state, void* out, OnInvalid on_invalid) {
            backend().Fill(arguments, state, {out, shape, {}}, {}, on_invalid);
          });
    }
  }
}

// The SIMD check must refuse exactly what the scalar one does.
TEST_P(BadEntries, AreFoundAtTheEdgesOfIntegerRanges) {
  const int64_t bounds[] = {-129, -128, 0, 127, 128, 129, INT64_MIN, INT64_MAX};
  using D = Integers<int8_t>;
  const auto low = Make<int64_t>(1);
  const auto high = Make<int64_t>(1);
  const auto endpoint = Make<bool>(1);
  const auto out = Make<int8_t>(1);
  const auto fill = [&] {
    backend().Fill(PerElement(D{})
                       .With(&D::low, low)
                       .With(&D::high, high)
                       .With(&D::endpoint, endpoint),
                   StateInput::Of(State{}), {out.data(), 1, {}}, {});
  };
  for (int i = 0; i < 128; ++i) {
    low[0] = bounds[i % 8];
    high[0] = bounds[i / 8 % 8];
    endpoint[0] = i >= 64;
    const bool valid =
        low[0] >= -128 && (endpoint[0] ? low[0] <= high[0] && high[0] <= 127
                                       : low[0] < high[0] && high[0] <= 128);
    if (valid) {
      fill();
    } else {
      EXPECT_REFUSED(fill(), "integers");
    }
  }
}

TEST_P(BadEntries, TheFirstIsNamedInALargeArray) {
  using D = Gamma<float>;
  const auto shapes = Copy(std::vector<float>(3'000'001, 2));
  shapes[1'234'567] = shapes[2'999'999] = -1;
  const auto values =
      ExpectError(PerElement(D{}).With(&D::shape, shapes), shapes.size(),
                  "shape.1234567. must", "shape");
  EXPECT_EQ(std::count_if(values.begin(), values.end(),
                          [](float x) { return std::isnan(x); }),
            2);
}

TEST_P(BadEntries, InRows) {
  for (const uint64_t size : {3, 100, 20000}) {
    const auto rows = Copy(std::vector<float>(4 * size, 1));
    const View<const float> view = {rows.data(), {4, size}};
    using Picks = Categorical<float>;
    const auto heat = Copy<float>({1, -1, 1, 1});
    ExpectError(Picks::FromLogits(view, heat), 4, "temperature.1. must",
                "logits or temperature");

    std::fill_n(&rows[2 * size], size, 0.0f);
    EXPECT_EQ(ExpectError(Picks::FromWeights(view), 4,
                          "weights.2. must be.*not all 0", "weights")[2],
              INT64_MIN);
    EXPECT_TRUE(std::isnan(ExpectError(Dirichlet<float>{view}, {4, size},
                                       "alpha.2. must have an entry above 0",
                                       "alpha")[2 * size]));

    rows[2 * size] = 1;
    rows[size + 2] = NAN;
    ExpectError(Picks::FromLogits(view), 4, "logits.1. must be", "logits");
    ExpectError(Dirichlet<float>{view}, {4, size}, "alpha.1, 2. must", "alpha");
  }
}

TEST_P(BadEntries, OfASample) {
  for (const uint64_t size : {3, 20000}) {
    const auto rows = Copy(std::vector<float>(4 * size, 1));
    const View<const float> view = {rows.data(), {4, size}};
    const auto shares = Copy<float>({1, 1, NAN, 1});
    const auto counts = Copy<int32_t>({1, -1, 1, 1});
    const auto marked = ExpectError(Sample<float>{view, 1, 0, shares}, 4,
                                    "top_p.2. must", "logits or top_p");
    for (int b = 0; b < 4; ++b) EXPECT_EQ(marked[b] == INT64_MIN, b == 2);
    ExpectError(Sample<float>{view, 1, counts}, 4, "top_k.1. must",
                "logits or top_k");
    EXPECT_EQ(ExpectError(Sample<float>{view, 1, 2, 1, 0, 3, false}, {4, 3},
                          "has 2 left", "logits")[2],
              INT64_MIN);
    for (const float bad : {NAN, INFINITY}) {
      rows[2 * size - 1] = bad;
      for (const auto& op :
           {Sample<float>{view}, Sample<float>{view, 0},
            Sample<float>{view, 1, 2}, Sample<float>{view, 1, 0, 0.9}}) {
        EXPECT_EQ(ExpectError(op, 4, "logits.1. must be", "logits")[1],
                  INT64_MIN);
      }
    }
    std::fill_n(&rows[size], size, -INFINITY);
    ExpectError(Sample<float>{view}, 4, "logits.1. must be", "logits");
    ExpectError(Sample<float>{view, 1, 2}, 4, "logits.1. must be", "logits");
  }
}

TEST_P(BadEntries, OfAWeightedPermutation) {
  const auto weights = Copy<float>({1, 0, 2, 0});
  const auto memory = Make<char>(WeightedPermutationBytes(4));
  const WeightedPermutation<float> op = {weights,
                                         {memory.data(), memory.size()}};
  EXPECT_EQ(
      ExpectError(op, 3, "3 of the 2 weights that are above 0", "weights")[2],
      INT64_MIN);
  weights[1] = -1;
  EXPECT_EQ(ExpectError(op, 1, "weights must be finite", "weights")[0],
            INT64_MIN);
}

TEST_P(BadEntries, InAnIndexList) {
  const auto indices = Copy<int32_t>({0, 9, -1});
  const auto values = ExpectError(Normal<float>{}, 3000, "indices.1. is 9",
                                  "indices", IndexList{indices, 9, 1000});
  for (size_t i = 0; i < values.size(); ++i) {
    ASSERT_EQ(std::isnan(values[i]), i >= 1000);
  }
  EXPECT_EQ(ExpectError(Permutation<int32_t>{9}, 3, "indices.1. is 9",
                        "indices", IndexList{indices, 9})[2],
            INT32_MIN);
}

}  // namespace
}  // namespace philox::test

// Ops whose draws are vectors equal their plain forms, at any size.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "philox/kernels/ops/multivariate_normal/factor.h"
#include "philox/philox.h"
#include "tests/fill/op_test.h"

namespace philox::test {
namespace {

// The kernels change at these sizes, and at very many rows.
constexpr uint64_t kSizes[] = {1, 2, 3, 7, 32, 33, 100, 513, 9001};

class Vectors : public OpTest {
 protected:
  uint64_t RowsFor(uint64_t size) {
    return size == 3 ? 132000 : 1 + random()() % (size > 500 ? 3 : 300);
  }

  // `draw(state, local row, global row, out)` writes what a row should be.
  template <typename Op, typename Draw>
  void ExpectRows(const Op& op, uint64_t rows, uint64_t size,
                  const Draw& draw) {
    std::vector<typename Op::Value> row(size);
    EXPECT_TRUE(Holds(op, {rows, size}, 7,
                      [&](const State& state, uint64_t i, uint64_t index) {
                        if (i % size == 0) {
                          draw(state, i / size, index / size, row.data());
                        }
                        return row[i % size];
                      }))
        << Op::kName << " of " << size;
  }

  template <typename T>
  void CheckPoints() {
    for (const uint64_t dim : kSizes) {
      ExpectRows(Sphere<T>{dim}, RowsFor(dim), dim,
                 [&](const State& state, uint64_t, uint64_t row, T* out) {
                   SphereAt(dim, state, row, out);
                 });
      ExpectRows(Ball<T>{dim}, RowsFor(dim), dim,
                 [&](const State& state, uint64_t, uint64_t row, T* out) {
                   BallAt(dim, state, row, out);
                 });
    }
  }

  template <typename T>
  void CheckCounts() {
    for (const uint64_t size : kSizes) {
      const uint64_t rows = RowsFor(size);
      const auto colors = Make<T>(rows * size);
      const auto pvals = Make<T>(rows * size);
      const uint64_t most = size % 2 == 0 ? 4 : 100000;
      for (uint64_t i = 0; i < colors.size(); ++i) {
        colors[i] =
            i % size == 0 ? most : random()() % 3 * (random()() % most) / 2;
      }
      for (uint64_t i = 0; i < pvals.size(); i += size) {
        const double total =
            std::accumulate(&colors[i], &colors[i] + size, 0.0);
        for (uint64_t j = i; j < i + size; ++j) pvals[j] = colors[j] / total;
      }
      if (rows > 1) colors[size] = pvals[size] = -1;

      const uint64_t n = size == 100 ? uint64_t{1} << 52 : random()() % 2000;
      ExpectRows(
          Multinomial<T>{n, {pvals.data(), {rows, size}}}, rows, size,
          [&](const State& state, uint64_t i, uint64_t row, int64_t* out) {
            MultinomialAt(n, &pvals[i * size], size, state, row, out);
          });
      ExpectRows(Multinomial<T>{n, {pvals.data(), size}}, 5, size,
                 [&](const State& state, uint64_t, uint64_t row, int64_t* out) {
                   MultinomialAt(n, pvals.data(), size, state, row, out);
                 });
      ExpectRows(
          MultivariateHypergeometric<T>{{colors.data(), {rows, size}}, most},
          rows, size,
          [&](const State& state, uint64_t i, uint64_t row, int64_t* out) {
            MultivariateHypergeometricAt(&colors[i * size], size, most, state,
                                         row, out);
          });
    }
  }

  // A product of a matrix of `rank` columns and its transpose.
  template <typename T>
  Buffer<T> Covariance(uint64_t dim, uint64_t rank) {
    const auto root =
        Values(Uniform<double>{-1, 1}, RandomState(random()), dim * rank);
    std::vector<T> cov(dim * dim);
    for (uint64_t i = 0; i < cov.size(); ++i) {
      const double* const row = root.data() + i / dim * rank;
      cov[i] = std::inner_product(row, row + rank, root.data() + i % dim * rank,
                                  0.0);
    }
    return Copy(cov);
  }

  template <typename T>
  void CheckNormals(uint32_t dim, uint32_t rank) {
    const uint64_t rows = RowsFor(dim);
    const auto cov = Covariance<T>(dim, rank);
    const auto mean =
        Copy(Values(Normal<T>{}, RandomState(random()), rows * dim));
    if (rows > 1) mean[dim] = INFINITY;
    const auto memory = Make<char>(MultivariateNormalBytes(dim, sizeof(T)));

    std::vector<T> own(memory.size() / sizeof(T));
    const internal::Factor<T> factor = {own.data(), dim};
    internal::OneThread alone;
    factor.template Compute<math::ScalarIsa>({cov.data(), dim, 1}, alone);
    ASSERT_EQ(factor.rank(), std::min(dim, rank));

    const MultivariateNormal<T> op = {{mean.data(), {rows, dim}},
                                      {cov.data(), {dim, dim}},
                                      {memory.data(), memory.size()}};
    ExpectRows(op, rows, dim,
               [&](const State& state, uint64_t r, uint64_t row, T* out) {
                 std::vector<T> z(dim);
                 for (uint32_t j = 0; j < dim; ++j) {
                   z[j] = ValueAt(Normal<T>{}, state,
                                  row * dim + factor.variable()[j]);
                 }
                 for (uint32_t i = 0; i < dim; ++i) {
                   T sum = 0;
                   for (uint32_t j = 0; j <= i && j < factor.rank(); ++j) {
                     sum = std::fma(z[j], factor.column(j)[i], sum);
                   }
                   const uint32_t variable = factor.variable()[i];
                   out[variable] = r == 1 ? InvalidValue<T>()
                                          : std::fma(factor.scale()[i], sum,
                                                     mean[r * dim + variable]);
                 }
               });
  }
};
INSTANTIATE_TEST_SUITE_P(On, Vectors, testing::ValuesIn(Backends()),
                         testing::PrintToStringParamName());

TEST_P(Vectors, OnSpheresAndInBalls) {
  CheckPoints<float>();
  CheckPoints<double>();
}

TEST_P(Vectors, OfCounts) {
  CheckCounts<float>();
  CheckCounts<double>();
}

TEST_P(Vectors, OfCorrelatedNormals) {
  for (const auto& [dim, rank] : {std::pair{1u, 1u},
                                  {3, 9},
                                  {4, 0},
                                  {33, 5},
                                  {64, 200},
                                  {200, 600},
                                  {520, 100}}) {
    CheckNormals<float>(dim, rank);
    CheckNormals<double>(dim, rank);
  }
}

TEST_P(Vectors, FollowIndexListsAndBatches) {
  const State start = State::FromSeed(3);
  const auto pvals = Copy<double>({0.25, 0.5, 0.25});
  const auto indices = Copy<int32_t>({5, 9, 0});
  const auto counts = Make<int64_t>(9);
  backend().Fill(Multinomial<double>{50, pvals}, StateInput::Of(start),
                 {counts.data(), {3, 3}, {}}, IndexList{indices, 9, 3},
                 OnInvalid::kMark);
  std::vector<int64_t> expected(9, INT64_MIN);
  MultinomialAt(50, pvals.data(), 3, start, 5, expected.data());
  MultinomialAt(50, pvals.data(), 3, start, 0, &expected[6]);
  EXPECT_EQ(counts.ToVector(), expected);

  const auto states = Copy<State>({start, State::FromSeed(4)});
  const auto points = Make<float>(6);
  backend().Fill(Ball<float>{3},
                 StateInput::OfBatch(HostStates(states.data(), 2).words, false)
                     .OnDevice(backend().is_gpu()),
                 {points.data(), {2, 3}, {}}, {});
  std::vector<float> each(6);
  for (int i = 0; i < 2; ++i) BallAt(3, states[i], 0, &each[3 * i]);
  EXPECT_EQ(points.ToVector(), each);
}

TEST_P(Vectors, RefuseWhatHasNoDraw) {
  const auto counts = Make<int64_t>(2);
  const auto share = [&](const auto& op) {
    backend().Fill(op, StateInput::Of(State{}), {counts.data(), {1, 2}, {}},
                   {});
  };
  const auto halves = Copy<double>({0.5, 0.5});
  const auto ones = Copy<double>({1, 1});
  EXPECT_REFUSED(share(Multinomial<double>{3, ones}), "pvals");
  EXPECT_REFUSED(share(Multinomial<double>{2.5, halves}), "n must be a whole");
  EXPECT_REFUSED(share(MultivariateHypergeometric<double>{halves, 1}),
                 "colors");
  EXPECT_REFUSED(share(MultivariateHypergeometric<double>{ones, 3}), "colors");

  const auto memory = Make<char>(MultivariateNormalBytes(2, 8));
  const auto out = Make<double>(2);
  for (const std::vector<double>& entries : {std::vector<double>{1, 2, 2, 1},
                                             {1, 0.5, 0, 1},
                                             {1e20, 0, 0, -1},
                                             {0, 1, 1, 0},
                                             {1, NAN, NAN, 1},
                                             {INFINITY, 0, 0, 1}}) {
    const auto cov = Copy(entries);
    EXPECT_REFUSED(
        backend().Fill(
            MultivariateNormal<double>{
                ones, {cov.data(), {2, 2}}, {memory.data(), memory.size()}},
            StateInput::Of(State{}), {out.data(), {1, 2}, {}}, {}),
        "cov");
  }
}

}  // namespace
}  // namespace philox::test

#define EIGEN_USE_THREADS

#include "philox/compat/eigen.h"

#include <complex>
#include <unsupported/Eigen/CXX11/Tensor>

#include "gtest/gtest.h"

namespace philox::compat {
namespace {

constexpr State kState = State::FromSeed(50);

template <typename T>
class EigenTypes : public testing::Test {};
using Types = testing::Types<float, double, Eigen::half, Eigen::bfloat16,
                             std::complex<float>, std::complex<double>>;
TYPED_TEST_SUITE(EigenTypes, Types);

TYPED_TEST(EigenTypes, TensorsHoldAFillWithOrWithoutThreads) {
  using T = TypeParam;
  Eigen::Tensor<T, 3> alone(31, 17, 101);
  Eigen::Tensor<T, 3> pooled(alone.dimensions());
  Eigen::ThreadPool pool(3);
  alone = alone.random(EigenUniform<T>(kState));
  pooled.device(Eigen::ThreadPoolDevice(&pool, 3)) =
      pooled.random(EigenUniform<T>(50));
  for (Eigen::Index i = 0; i < alone.size(); ++i) {
    ASSERT_EQ(alone(i), ValueAt(Uniform<T>{}, kState, i));
    ASSERT_EQ(pooled(i), alone(i));
  }
}

TEST(Eigen, EachPartOfAComplexNormalIsAStandardNormal) {
  const Eigen::VectorXcd z = Eigen::VectorXcd::NullaryExpr(
      99, EigenNormal<std::complex<double>>(kState));
  for (Eigen::Index i = 0; i < z.size(); ++i) {
    ASSERT_EQ(z[i], std::complex(ValueAt(Normal<double>{}, kState, 2 * i),
                                 ValueAt(Normal<double>{}, kState, 2 * i + 1)));
  }
}

template <typename Matrix>
void ExpectIndexedByStorageOrder() {
  const auto expression = Matrix::NullaryExpr(7, 9, EigenNormal<float>(kState));
  const Matrix whole = expression;
  for (Eigen::Index i = 0; i < whole.size(); ++i) {
    ASSERT_EQ(whole.data()[i], ValueAt(Normal<float>{}, kState, i));
  }
  Matrix larger = Matrix::Zero(20, 20);
  larger.block(1, 2, 7, 9) = expression;
  EXPECT_EQ(Matrix(larger.block(1, 2, 7, 9)), whole);
  EXPECT_EQ(Matrix(expression.transpose()), Matrix(whole.transpose()));
  EXPECT_EQ(Matrix(expression.block(1, 1, 5, 6)),
            Matrix(whole.block(1, 1, 5, 6)));
}

TEST(Eigen, MatricesAgreeHoweverTheyAreEvaluated) {
  ExpectIndexedByStorageOrder<Eigen::MatrixXf>();
  ExpectIndexedByStorageOrder<Eigen::Matrix<float, -1, -1, Eigen::RowMajor>>();
}

TEST(Eigen, AnUnseededFunctorTakesEntropy) {
  Eigen::Tensor<double, 1> a(4);
  Eigen::Tensor<double, 1> b(4);
  a.setRandom<EigenNormal<double>>();
  b.setRandom<EigenNormal<double>>();
  EXPECT_NE(a(0), b(0));
}

}  // namespace
}  // namespace philox::compat

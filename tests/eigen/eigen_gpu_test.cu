#define EIGEN_USE_GPU

#include <complex>
#include <unsupported/Eigen/CXX11/Tensor>

#include "philox/compat/eigen.h"
#include "tests/support/gpu.h"

namespace philox::compat {
namespace {

class EigenGpu : public test::GpuTest {};

template <typename Functor>
void ExpectHostValues(const Functor& functor) {
  using T = typename Functor::Scalar;
  const test::DeviceArray<T> memory(33 * 301);
  Eigen::GpuStreamDevice stream;
  Eigen::TensorMap<Eigen::Tensor<T, 2>> tensor(memory.data(), 33, 301);
  tensor.device(Eigen::GpuDevice(&stream)) = tensor.random(functor);
  const std::vector<T> values = memory.Read();
  for (size_t i = 0; i < values.size(); ++i) ASSERT_EQ(values[i], functor(i));
}

TEST_F(EigenGpu, GivesTheHostsValues) {
  ExpectHostValues(EigenUniform<float>(1));
  ExpectHostValues(EigenNormal<float>());
  ExpectHostValues(EigenNormal<double>(2));
  ExpectHostValues(EigenUniform<std::complex<double>>(3));
  ExpectHostValues(EigenNormal<std::complex<float>>(4));
}

}  // namespace
}  // namespace philox::compat

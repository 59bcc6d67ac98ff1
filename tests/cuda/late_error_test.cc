// When the error for a bad entry comes, and what it leaves behind.

#include <cmath>
#include <cstdlib>
#include <vector>

#include "philox/kernels/cuda/fill.h"
#include "philox/philox.h"
#include "tests/support/backend.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

using LateErrors = GpuTest;
using D = Exponential<float>;

TEST_F(LateErrors, ComeOnceFromTheNextCallWhichDoesNothing) {
  const DeviceArray<uint64_t> words(3);
  const cuda::DeviceState state{words.data()};
  const DeviceArray<float> scales(std::vector<float>{1, -1});
  const DeviceArray<float> x(2);
  cuda::Fill(PerElement(D{}).With(&D::scale, scales), state, x, stream());
  EXPECT_TRUE(std::isnan(x.Read()[1]));

  EXPECT_REFUSED(cuda::Fill(D{}, state, x, stream()),
                 "exponential: an earlier call.*scale");
  EXPECT_TRUE(std::isnan(x.Read()[1]));
  EXPECT_EQ(words.Read()[0], 1u);

  cuda::Fill(D{}, state, x, stream());
  cuda::Check(stream());
  EXPECT_EQ(x.Read()[1], ValueAt(D{}, Skip(State{}, 1), 1));
}

TEST_F(LateErrors, ComeFromEachReplayOfAGraph) {
  const DeviceArray<float> scales(std::vector<float>{1, 1});
  const DeviceArray<float> x(2);
  cudaGraphExec_t graph = Capture([&] {
    cuda::FillAt(PerElement(D{}).With(&D::scale, scales), State{}, x, stream());
  });
  for (const int byte : {0xFF, 0, 0xFF}) {
    Ok(cudaMemsetAsync(scales.data(), byte, sizeof(float), stream()));
    Ok(cudaGraphLaunch(graph, stream()));
    if (byte == 0) {
      cuda::Check();
    } else {
      EXPECT_REFUSED(cuda::Check(stream()), "scale");
    }
  }
}

TEST_F(LateErrors, StillComeAfterTheDeviceIsReset) {
  const auto fill_then_reset = [] {
    for (int i = 0; i < 2; ++i) {
      Ok(cudaDeviceReset());
      const DeviceArray<float> x(std::vector<float>{-1});
      cuda::FillAt(PerElement(D{}).With(&D::scale, x), State{}, x, nullptr);
      EXPECT_REFUSED(cuda::Check(), "scale");
    }
    std::_Exit(HasFailure() ? 1 : 0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(fill_then_reset(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace philox::test

#include <nvrtc.h>

#include <string>
#include <vector>

#include "philox/philox.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

constexpr char kSource[] = R"(
#include <philox/philox.h>

template <typename... Ds>
__device__ int Everything(philox::Engine& e, philox::internal::TypeList<Ds...>) {
  return (sizeof(Ds{}(e)) + ...) + ((Ds{}(e), 0) + ...);
}

extern "C" __global__ void Draw(double* x) {
  const philox::State root = philox::State::FromBytes("nvrtc", 5);
  philox::Engine engine(philox::FoldIn(root, threadIdx.x));
  x[threadIdx.x] = philox::Normal<double>{}(engine);
  x[threadIdx.x] += philox::ValueAt(philox::Normal<float>{}, root, threadIdx.x);
  Everything(engine, philox::internal::Distributions{});
})";

// For the oldest card, whose rounding to 16 bits takes the portable path.
std::string CompileToPtx() {
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, kSource, "draw.cu", 0, nullptr, nullptr);
  const char* const options[] = {"-I.", "-std=c++17", "-arch=compute_75"};
  const nvrtcResult result = nvrtcCompileProgram(program, 3, options);
  size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, 0);
  nvrtcGetProgramLog(program, log.data());
  EXPECT_EQ(result, NVRTC_SUCCESS);
  EXPECT_STREQ(log.c_str(), "");
  nvrtcGetPTXSize(program, &size);
  std::string ptx(size, 0);
  nvrtcGetPTX(program, ptx.data());
  nvrtcDestroyProgram(&program);
  return ptx;
}

TEST(Nvrtc, CompilesTheHeadersAndGivesTheHostsValues) {
  const std::string ptx = CompileToPtx();
  ASSERT_NE(ptx.find(".entry Draw"), std::string::npos);
  if (!WhyNoGpu().empty()) {
    GTEST_SKIP() << "compiled; running it " << WhyNoGpu();
  }

  const DeviceArray<double> x(64);
  cudaLibrary_t library = nullptr;
  cudaKernel_t kernel = nullptr;
  Ok(cudaLibraryLoadData(&library, ptx.c_str(), nullptr, nullptr, 0, nullptr,
                         nullptr, 0));
  Ok(cudaLibraryGetKernel(&kernel, library, "Draw"));
  double* pointer = x.data();
  void* arguments[] = {static_cast<void*>(&pointer)};
  Ok(cudaLaunchKernel(kernel, 1, 64, arguments, 0, nullptr));
  const std::vector<double> values = x.Read();
  Ok(cudaLibraryUnload(library));
  const State root = State::FromBytes("nvrtc", 5);
  for (size_t i = 0; i < values.size(); ++i) {
    Engine engine(FoldIn(root, i));
    ASSERT_EQ(values[i],
              Normal<double>{}(engine) + ValueAt(Normal<float>{}, root, i));
  }
}

}  // namespace
}  // namespace philox::test

// A Monte Carlo estimate that is the same for any thread count and device: the
// chance that a random walk of 64 normal steps ends more than 16 from home.
//
// Two things make it so. Each walk has its own stream, named by its number and
// not by who runs it. And results are summed as integers, in any order.

#include <philox/philox.h>

#include <atomic>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#ifdef __CUDACC__
#include <philox/kernels/cuda/error.h>
#endif

namespace {

constexpr int kWalks = 1 << 17;
constexpr int kSteps = 64;

PHILOX_DEVICE_INLINE bool EndsFarAway(const philox::State& root, int walk) {
  philox::Engine engine(philox::FoldIn(root, walk));
  float position = 0;
  for (int step = 0; step < kSteps; step += 4) {
    for (const float x : philox::DrawBlock(philox::Normal<float>{}, engine)) {
      position += x;
    }
  }
  return position < -16 || position > 16;
}

int CountOnCpu(const philox::State& root, int thread_count) {
  std::atomic<int> count = 0;
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (int t = 0; t < thread_count; ++t) {
    threads.emplace_back([&, t] {
      for (int walk = t; walk < kWalks; walk += thread_count) {
        if (EndsFarAway(root, walk)) ++count;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  return count;
}

#ifdef __CUDACC__
__device__ int device_count;

__global__ void Count(philox::State root) {
  const auto walk = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (EndsFarAway(root, walk)) atomicAdd(&device_count, 1);
}

int CountOnGpu(const philox::State& root) {
  Count<<<kWalks / 128, 128>>>(root);
  int count = 0;
  philox::cuda::Check(cudaMemcpyFromSymbol(&count, device_count, sizeof(count)),
                      "count on the GPU");
  return count;
}
#endif

}  // namespace

int main() {
  const philox::State root = philox::State::FromSeed(2027);
  const int expected = CountOnCpu(root, 1);
  const double exact = std::erfc(std::sqrt(2.0));
  std::printf("estimate %.5f, exact %.5f\n", 1.0 * expected / kWalks, exact);
  bool agree = std::abs(1.0 * expected / kWalks - exact) < 0.003;

  const auto report = [&](const char* where, int count) {
    std::printf("%-10s %d of %d\n", where, count, kWalks);
    agree &= count == expected;
  };
  report("3 threads", CountOnCpu(root, 3));
  report("8 threads", CountOnCpu(root, 8));
#ifdef __CUDACC__
  if (int gpus = 0; cudaGetDeviceCount(&gpus) == cudaSuccess) {
    report("GPU", CountOnGpu(root));
    return agree ? 0 : 1;
  }
#endif
  std::puts("GPU        skipped: there is none");
  return agree && std::getenv("PHILOX_REQUIRE_GPU") == nullptr ? 0 : 1;
}

// Fills among other threads' fills, and among other streams' kernels.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <set>
#include <thread>
#include <vector>

#include "philox/kernels/cuda/fill.h"
#include "philox/philox.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

using Sharing = GpuTest;

TEST_F(Sharing, ThreadsNeverRepeatADeviceStateOnOneStream) {
  constexpr size_t kThreads = 4;
  constexpr size_t kCalls = 300;
  constexpr size_t kEach = 20004;
  const DeviceArray<uint64_t> words(3);
  const cuda::DeviceState state{words.data()};
  const DeviceArray<double> ones(std::vector<double>(kEach, 1));
  const View<const double> row = {ones.data(), kEach};
  using Noise = Normal<double>;
  // Each takes two launches, but for the small fill that the others could hide.
  const std::function<void(int64_t*, cudaStream_t)> ops[] = {
      [&](int64_t* out, cudaStream_t on) {
        cuda::Fill(PerElement(Noise{}).With(&Noise::scale, row), state,
                   {reinterpret_cast<double*>(out), kEach}, on);
      },
      [&](int64_t* out, cudaStream_t on) {
        cuda::Fill(Categorical<double>::FromLogits(row), state, {out, 8}, on);
      },
      [&](int64_t* out, cudaStream_t on) {
        cuda::Fill(Permutation{kEach}, state, {out, kEach}, on);
      },
      [&](int64_t* out, cudaStream_t on) {
        cuda::Split(state, {out, 3}, on);
      },
      [&](int64_t* out, cudaStream_t on) {
        const bool small =
            reinterpret_cast<uintptr_t>(out) / 8 / kEach % 2 == 0;
        cuda::Fill(Bits<int64_t>{}, state, {out, small ? 8 : kEach}, on);
      }};
  const DeviceArray<int64_t> results(kThreads * kCalls * kEach);
  for (const bool legacy : {false, true}) {
    for (const auto& op : ops) {
      std::vector<std::thread> threads;
      threads.reserve(kThreads);
      for (size_t t = 0; t < kThreads; ++t) {
        // The legacy stream has two names.
        cudaStream_t on = !legacy      ? stream()
                          : t % 2 == 0 ? nullptr
                                       : cudaStreamLegacy;
        threads.emplace_back([&, t, on] {
          for (size_t i = t * kCalls; i < (t + 1) * kCalls; ++i) {
            op(results.data() + i * kEach, on);
          }
        });
      }
      for (std::thread& thread : threads) thread.join();
      std::set<std::vector<int64_t>> distinct;
      for (size_t i = 0; i < kThreads * kCalls; ++i) {
        distinct.insert(results.Read(i * kEach, 8));
      }
      EXPECT_EQ(distinct.size(), kThreads * kCalls) << "op " << &op - ops;
    }
  }
}

// Holds two multiprocessors, as a collective would, until the host lets it go
// or about two seconds pass. Its shared memory leaves them no room for more.
__global__ void __launch_bounds__(1024) Hold(volatile int* flags) {
  flags[1] = 1;
  for (const int64_t start = clock64();
       flags[0] == 0 && clock64() - start < int64_t{1} << 32;) {
  }
  if (flags[0] == 0) flags[2] = 1;
}

TEST_F(Sharing, AFillNeverWaitsForAnotherStream) {
  const DeviceArray<uint64_t> words(3);
  const cuda::DeviceState state{words.data()};
  const DeviceArray<float> x(1 << 22);
  const DeviceArray<int> counts(x.size());
  const auto fills = [&] {
    for (size_t n = 1; n <= x.size(); n *= 4) {
      cuda::Fill(Gamma<float>{2.5}, state, {x.data(), n}, stream());
      cuda::Fill(Poisson<int>{40}, state, {counts.data(), n}, stream());
    }
    Ok(cudaStreamSynchronize(stream()));
  };
  fills();  // CUDA itself may wait for the whole device to load a kernel.

  int* flags = nullptr;  // Let go; started; gave up.
  Ok(cudaMallocHost(&flags, 3 * sizeof(int)));
  volatile int* const shared = flags;
  std::fill_n(flags, 3, 0);
  int bytes = 0;
  Ok(cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                            0));
  Ok(cudaFuncSetAttribute(Hold, cudaFuncAttributeMaxDynamicSharedMemorySize,
                          bytes));
  Hold<<<2, 1024, bytes, NewStream()>>>(flags);
  Ok(cudaGetLastError());
  while (shared[1] == 0) std::this_thread::yield();
  fills();
  shared[0] = 1;
  Ok(cudaDeviceSynchronize());
  EXPECT_EQ(shared[2], 0);
  Ok(cudaFreeHost(flags));
}

}  // namespace
}  // namespace philox::test

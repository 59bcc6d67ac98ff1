// For tests that need a GPU.

#ifndef PHILOX_TESTS_SUPPORT_GPU_H_
#define PHILOX_TESTS_SUPPORT_GPU_H_

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "philox/kernels/cuda/error.h"
#include "tests/support/skip.h"

namespace philox::test {

// Empty if there is one that works.
inline std::string WhyNoGpu() {
  // Unlike counting the devices, this makes a context on one.
  const cudaError_t code = cudaFree(nullptr);
  if (code == cudaSuccess) return "";
  return SkipWithoutGpu(cuda::Error(code, "use a GPU").what());
}

inline void Ok(cudaError_t code) { cuda::Check(code, "run a test's own call"); }

// Zeroed device memory.
template <typename T>
class DeviceArray {
 public:
  explicit DeviceArray(size_t size) : size_(size) {
    void* memory = nullptr;
    Ok(cudaMalloc(&memory, size * sizeof(T)));
    memory_ = std::shared_ptr<void>(memory, cudaFree);
    Ok(cudaMemset(memory, 0, size * sizeof(T)));
    Ok(cudaDeviceSynchronize());
  }
  explicit DeviceArray(const std::vector<T>& values)
      : DeviceArray(values.size()) {
    Ok(cudaMemcpy(data(), values.data(), size_ * sizeof(T), cudaMemcpyDefault));
    Ok(cudaDeviceSynchronize());
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  size_t size() const { return size_; }

  // Waits for all streams first.
  std::vector<T> Read(size_t first, size_t count) const {
    std::vector<T> values(count);
    Ok(cudaDeviceSynchronize());
    Ok(cudaMemcpy(values.data(), data() + first, count * sizeof(T),
                  cudaMemcpyDefault));
    return values;
  }
  std::vector<T> Read() const { return Read(0, size_); }

 private:
  std::shared_ptr<void> memory_;
  size_t size_;
};

class GpuTest : public testing::Test {
 protected:
  void SetUp() override {
    const std::string why = WhyNoGpu();
    if (!why.empty()) GTEST_SKIP() << why;
    stream_ = NewStream();
  }
  void TearDown() override {
    for (cudaGraphExec_t graph : graphs_) Ok(cudaGraphExecDestroy(graph));
    for (cudaStream_t stream : streams_) Ok(cudaStreamDestroy(stream));
  }

  cudaStream_t stream() const { return stream_; }

  cudaStream_t NewStream() {
    Ok(cudaStreamCreateWithFlags(&streams_.emplace_back(),
                                 cudaStreamNonBlocking));
    return streams_.back();
  }

  // Records what `work` does on stream().
  template <typename Work>
  cudaGraphExec_t Capture(const Work& work) {
    cudaGraph_t graph = nullptr;
    Ok(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
    work();
    Ok(cudaStreamEndCapture(stream_, &graph));
    Ok(cudaGraphInstantiate(&graphs_.emplace_back(), graph, 0));
    Ok(cudaGraphDestroy(graph));
    return graphs_.back();
  }

 private:
  cudaStream_t stream_ = nullptr;
  std::vector<cudaStream_t> streams_;
  std::vector<cudaGraphExec_t> graphs_;
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_SUPPORT_GPU_H_

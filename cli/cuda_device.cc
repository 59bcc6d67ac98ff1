#include <cuda_runtime_api.h>

#include <memory>
#include <string>
#include <utility>

#include "cli/device.h"
#include "philox/kernels/cuda/fill.h"

namespace philox::cli {
namespace {

using cuda::Check;

class CudaDevice : public Device {
 public:
  CudaDevice() {
    Check(cudaGetDeviceProperties(&properties_, 0), "open the GPU");
    Check(cudaMalloc(&device_, kPartBytes), "allocate device memory");
    Check(cudaMallocHost(&host_, kPartBytes), "allocate pinned memory");
    Check(cudaEventCreate(&start_), "create an event");
    Check(cudaEventCreate(&stop_), "create an event");
  }
  ~CudaDevice() override {
    cudaEventDestroy(stop_);
    cudaEventDestroy(start_);
    cudaFreeHost(host_);
    cudaFree(device_);
  }

  std::string Describe() const override {
    return "cuda (" + std::string(properties_.name) + ")";
  }

  Part Fill(const AnyDistribution& distribution, const State& state,
            uint64_t count, const Window& where) override {
    const auto launch = [&] {
      internal::FillOnDevice(distribution, cuda::Stateless(state),
                             {device_, count, {}}, where, nullptr, nullptr);
    };
    // The first launch also loads the kernel, which is not part of its speed.
    if (!std::exchange(warm_, true)) launch();
    Check(cudaEventRecord(start_), "record an event");
    launch();
    Check(cudaEventRecord(stop_), "record an event");
    Check(cudaMemcpy(host_, device_, count * distribution.type.value.size,
                     cudaMemcpyDeviceToHost),
          "copy values to the host");
    float milliseconds = 0;
    Check(cudaEventSynchronize(stop_), "wait for an event");
    Check(cudaEventElapsedTime(&milliseconds, start_, stop_), "time a fill");
    return {host_, milliseconds / 1e3};
  }

 private:
  cudaDeviceProp properties_ = {};
  void* device_ = nullptr;
  void* host_ = nullptr;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
  bool warm_ = false;
};

}  // namespace

std::unique_ptr<Device> OpenCuda() { return std::make_unique<CudaDevice>(); }

}  // namespace philox::cli

#include <cuda_runtime_api.h>

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "cli/device.h"
#include "philox/kernels/cuda/fill.h"

namespace philox::cli {
namespace {

using cuda::Check;

class CudaDevice : public Device {
 public:
  explicit CudaDevice(CudaKernel kernel) {
    if (kernel == CudaKernel::kForLargeFills) {
      geometry_ = {internal::FillKernel::kRuns, /*work=*/3};
    }
    Check(cudaGetDeviceProperties(&properties_, 0), "open the GPU");
    Check(cudaMalloc(&device_, kPartBytes), "allocate device memory");
    Check(cudaMalloc(&input_, kPartBytes), "allocate device memory");
    Check(cudaMallocHost(&host_, kPartBytes), "allocate pinned memory");
    Check(cudaEventCreate(&start_), "create an event");
    Check(cudaEventCreate(&stop_), "create an event");
  }
  ~CudaDevice() override {
    cudaEventDestroy(stop_);
    cudaEventDestroy(start_);
    cudaFreeHost(host_);
    cudaFree(input_);
    cudaFree(device_);
  }

  std::string Describe() const override {
    return "cuda (" + std::string(properties_.name) +
           (geometry_ ? ", kernels for large fills)" : ")");
  }

  Part Fill(const Recipe& recipe, const State& state,
            const Rows& rows) override {
    Check(cudaMemcpy(input_, recipe.input.data(), recipe.input.size(),
                     cudaMemcpyHostToDevice),
          "copy parameters to the device");
    State next;
    const auto launch = [&] {
      next = state;
      recipe.Visit(input_, [&](const auto& op) {
        Launch(op, next, rows.View(recipe, device_), rows.Where(recipe));
      });
    };
    // The first launch also loads the kernel, which is not part of its speed.
    if (!std::exchange(warm_, true)) launch();
    Check(cudaEventRecord(start_), "record an event");
    launch();
    Check(cudaEventRecord(stop_), "record an event");
    Check(
        cudaMemcpy(host_, device_, rows.Bytes(recipe), cudaMemcpyDeviceToHost),
        "copy values to the host");
    float milliseconds = 0;
    Check(cudaEventSynchronize(stop_), "wait for an event");
    Check(cudaEventElapsedTime(&milliseconds, start_, stop_), "time a fill");
    return {host_, next, milliseconds / 1e3};
  }

 private:
  template <typename Op>
  void Launch(const Op& op, const cuda::Stateful& state, const AnyView& out,
              const Window& where) const {
    if constexpr (std::is_same_v<Op, AnyDistribution>) {
      internal::FillOnDevice(op, state, out, where, nullptr, OnInvalid::kMark,
                             nullptr, geometry_);
    } else {
      internal::FillOnDevice(op, state, out, where, nullptr, OnInvalid::kMark);
    }
  }

  std::optional<internal::Geometry> geometry_;
  cudaDeviceProp properties_ = {};
  void* device_ = nullptr;
  void* input_ = nullptr;
  void* host_ = nullptr;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
  bool warm_ = false;
};

}  // namespace

std::unique_ptr<Device> OpenCuda(CudaKernel kernel) {
  return std::make_unique<CudaDevice>(kernel);
}

}  // namespace philox::cli

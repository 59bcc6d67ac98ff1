#include "philox/kernels/cuda/target.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <atomic>

#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/cuda/error.h"
#include "philox/kernels/cuda/internal/late_error.h"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/plan/children.h"

namespace philox::cuda {
namespace {

// A function of the CUDA driver, which the runtime has already loaded.
template <typename Argument>
auto DriverFunction(const char* name) {
  return reinterpret_cast<int (*)(Argument)>(
      dlsym(dlopen("libcuda.so.1", RTLD_LAZY), name));
}

// Makes a device current while it lives. It restores the thread's context and
// not its device: a new thread has no context, and calls that device 0, where
// cudaSetDevice(0) would make one of several hundred megabytes.
class DeviceScope {
 public:
  explicit DeviceScope(int device) {
    int current = 0;
    Check(cudaGetDevice(&current), "find the current device");
    static const auto get_context = DriverFunction<void**>("cuCtxGetCurrent");
    get_context(&previous_);
    switched_ = previous_ == nullptr || device != current;
    if (switched_) Check(cudaSetDevice(device), "select the array's device");
  }
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope() {
    static const auto set_context = DriverFunction<void*>("cuCtxSetCurrent");
    if (switched_) set_context(previous_);
  }

 private:
  void* previous_ = nullptr;
  bool switched_;
};

// Bit d says that a target has used device d. A process sees at most 64.
std::atomic<uint64_t> used_devices = 0;

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

Event MakeEvent() {
  cudaEvent_t event = nullptr;
  Check(cudaEventCreate(&event), "create an event");
  return {event, cudaEventDestroy};
}

class CudaTarget final : public Target {
 public:
  CudaTarget(int device, const Options& options)
      : device_(device),
        options_(options),
        stream_(internal::StreamOf(options)) {}

  std::string Describe() const override {
    cudaDeviceProp properties;
    Check(cudaGetDeviceProperties(&properties, device_), "open the GPU");
    return "cuda (" + std::string(properties.name) +
           (options_.geometry ? ", kernels for large fills)" : ")");
  }

  void Run(const Request& request) const override {
    const DeviceScope scope(device_);
    used_devices |= uint64_t{1} << device_ % 64;
    internal::RunOnCuda(request, options_);
  }

  void Skip(const StateWords& state, Uint128 blocks,
            const StateWords* snapshot) const override {
    const DeviceScope scope(device_);
    if (snapshot == nullptr) {
      return cuda::Skip(DeviceState(state), blocks, stream_);
    }
    ReserveBlocks(blocks, DeviceState(state), DeviceState(*snapshot), stream_);
  }

  void Seed(const IndexSpan& seeds, const StateWords& states) const override {
    const DeviceScope scope(device_);
    cuda::Seed(seeds, DeviceStates(states), stream_);
  }

  void FoldIn(const StateWords& parent, const ChildId& id,
              const StateWords& child) const override {
    const DeviceScope scope(device_);
    WriteOnDevice(internal::ChildrenPlan::OfFoldIn(parent, id, child),
                  internal::Launcher(stream_));
  }

  void Split(const StateWords& parent,
             const StateWords& children) const override {
    const DeviceScope scope(device_);
    cuda::Split(DeviceState(parent), DeviceStates(children), stream_);
  }

  std::shared_ptr<void> Allocate(size_t bytes) const override {
    const DeviceScope scope(device_);
    void* memory = nullptr;
    Check(cudaMalloc(&memory, bytes), "allocate device memory");
    return {memory, cudaFree};
  }

  void Copy(const void* from, size_t bytes, void* to) const override {
    const DeviceScope scope(device_);
    Check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_),
          "copy memory");
    Check(stream_);
  }

  double SecondsFor(const std::function<void()>& work) const override {
    const DeviceScope scope(device_);
    const Event start = MakeEvent();
    const Event stop = MakeEvent();
    Check(cudaEventRecord(start.get(), stream_), "record an event");
    work();
    Check(cudaEventRecord(stop.get(), stream_), "record an event");
    Check(stream_);
    float milliseconds = 0;
    Check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()),
          "time the work");
    return milliseconds / 1e3;
  }

  void WhenDone(void (*done)(void*), void* context) const override {
    const DeviceScope scope(device_);
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    Check(cudaStreamIsCapturing(stream_, &capture), "use the stream");
    if (capture != cudaStreamCaptureStatusNone) return;
    Check(cudaLaunchHostFunc(stream_, done, context), "queue a callback");
  }

 private:
  int device_;
  Options options_;
  cudaStream_t stream_;
};

}  // namespace

bool IsBuiltIn() { return true; }

std::unique_ptr<Target> MakeTarget(int device, const Options& options) {
  return std::make_unique<CudaTarget>(device, options);
}

void CheckTargets(bool wait) {
  for (int device = 0; wait && device < 64; ++device) {
    if ((used_devices >> device & 1) == 0) continue;
    const DeviceScope scope(device);
    Check();
  }
  internal::ThrowLateError();
}

}  // namespace philox::cuda

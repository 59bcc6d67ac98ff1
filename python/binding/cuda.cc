#include "python/binding/cuda.h"

#include <dlfcn.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/late_error.h"
#include "philox/kernels/layout.h"

namespace philox::python {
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
    cuda::Check(cudaGetDevice(&current), "find the current device");
    static const auto get_context = DriverFunction<void**>("cuCtxGetCurrent");
    get_context(&previous_);
    switched_ = previous_ == nullptr || device != current;
    if (switched_)
      cuda::Check(cudaSetDevice(device), "select the array's device");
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

// Bit d says that an op has run on device d. CUDA shows a process at most 64.
std::atomic<uint64_t> used_devices = 0;

// Objects whose kernels have run. CUDA's callback may not wait for the GIL,
// since its holder may be waiting for the stream, so they are queued here.
struct Finished {
  std::mutex mutex;
  std::vector<PyObject*> objects;
};
Finished& finished = *new Finished;

int ReleaseFinished(void* /*unused*/) {
  std::unique_lock lock(finished.mutex);
  const std::vector<PyObject*> objects = std::exchange(finished.objects, {});
  lock.unlock();
  for (PyObject* object : objects) Py_DecRef(object);
  return 0;
}

void MarkFinished(void* object) {
  const std::lock_guard lock(finished.mutex);
  finished.objects.push_back(static_cast<PyObject*>(object));
  if (finished.objects.size() == 1 && Py_IsInitialized() != 0) {
    Py_AddPendingCall(ReleaseFinished, nullptr);
  }
}

cudaStream_t StreamOf(const Target& target) {
  return internal::AsPointer<CUstream_st>(target.stream);
}

cuda::DeviceState OnDevice(const internal::StateWords& words) {
  cuda::DeviceState state(words.counter);
  state.words = words;
  return state;
}

void Run(const FillRequest& fill, cudaStream_t stream) {
  std::visit(
      [&](const auto& op) {
        internal::FillOnDevice(op, {fill.state, fill.state_on_host}, fill.out,
                               fill.where, stream, fill.on_invalid);
      },
      fill.op);
}

void Run(const SkipRequest& skip, cudaStream_t stream) {
  if (skip.snapshot) {
    cuda::ReserveBlocks(skip.blocks, OnDevice(skip.state),
                        OnDevice(*skip.snapshot), stream);
  } else {
    cuda::Skip(OnDevice(skip.state), skip.blocks, stream);
  }
}

void Run(const FoldInRequest& fold, cudaStream_t stream) {
  std::visit(
      [&](auto data) {
        cuda::FoldIn(OnDevice(fold.parent), data, OnDevice(fold.child), stream);
      },
      fold.data);
}

void Run(const SplitRequest& split, cudaStream_t stream) {
  const internal::StateWords& children = split.children;
  cuda::Split(OnDevice(split.parent),
              {children.counter, children.count, children.stride}, stream);
}

}  // namespace

bool BuiltWithCuda() { return true; }

void RunOnCuda(const Request& request, const Target& target) {
  const DeviceScope scope(target.device);
  used_devices |= uint64_t{1} << target.device % 64;
  std::visit([&](const auto& kind) { Run(kind, StreamOf(target)); }, request);
}

void KeepUntilStreamPasses(nb::object objects, const Target& target) {
  // Python runs pending calls only on its main thread, which may be busy.
  ReleaseFinished(nullptr);
  PyObject* const kept = objects.release().ptr();
  const nb::gil_scoped_release release;
  const DeviceScope scope(target.device);
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  cuda::Check(cudaStreamIsCapturing(StreamOf(target), &capture),
              "use the stream");
  // A graph reads the arrays on every replay, so they are kept for good.
  if (capture != cudaStreamCaptureStatusNone) return;
  cuda::Check(cudaLaunchHostFunc(StreamOf(target), MarkFinished, kept),
              "queue the release of an input");
}

void CheckDevices(bool wait) {
  for (int device = 0; wait && device < 64; ++device) {
    if ((used_devices >> device & 1) == 0) continue;
    const DeviceScope scope(device);
    cuda::Check();
  }
  internal::ThrowLateError();
}

}  // namespace philox::python

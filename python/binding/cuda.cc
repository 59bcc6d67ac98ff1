#include "python/binding/cuda.h"

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/layout.h"

namespace philox::python {
namespace {

// Makes a device current while it lives.
class DeviceScope {
 public:
  explicit DeviceScope(int device) : device_(device) {
    cuda::Check(cudaGetDevice(&previous_), "find the current device");
    if (device_ != previous_) {
      cuda::Check(cudaSetDevice(device_), "select the array's device");
    }
  }
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope() {
    if (device_ != previous_) cudaSetDevice(previous_);
  }

 private:
  int device_;
  int previous_ = 0;
};

cuda::DeviceState OnDevice(const internal::StateWords& words) {
  return {words.counter, words.key};
}

void Run(const FillRequest& fill, cudaStream_t stream) {
  std::visit(
      [&](const auto& op) {
        internal::FillOnDevice(op, {fill.state, fill.state_on_host}, fill.out,
                               fill.where, stream);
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
  auto* const stream = internal::AsPointer<CUstream_st>(target.stream);
  std::visit([stream](const auto& kind) { Run(kind, stream); }, request);
}

}  // namespace philox::python

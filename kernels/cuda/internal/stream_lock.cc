#include "philox/kernels/cuda/internal/stream_lock.h"

#include <condition_variable>
#include <mutex>

#include "philox/kernels/cuda/error.h"

namespace philox::internal {
namespace {

struct HeldLocks {
  std::mutex mutex;
  std::condition_variable released;
  StreamLock* first = nullptr;
};

// Never destroyed, so that ops work during exit.
HeldLocks& Held() {
  static HeldLocks& held = *new HeldLocks;
  return held;
}

}  // namespace

StreamLock::StreamLock(cudaStream_t stream)
    : stream_(stream == nullptr ? cudaStreamLegacy : stream) {
  if (stream_ == cudaStreamLegacy) {
    cuda::Check(cudaGetDevice(&device_), "find the device");
  }
  HeldLocks& held = Held();
  std::unique_lock lock(held.mutex);
  held.released.wait(lock, [this] { return !IsTaken(); });
  next_ = held.first;
  held.first = this;
}

StreamLock::~StreamLock() {
  HeldLocks& held = Held();
  const std::lock_guard lock(held.mutex);
  StreamLock** link = &held.first;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  held.released.notify_all();
}

bool StreamLock::IsTaken() const {
  // This handle names another stream in each thread.
  if (stream_ == cudaStreamPerThread) return false;
  for (const StreamLock* other = Held().first; other != nullptr;
       other = other->next_) {
    if (other->stream_ == stream_ && other->device_ == device_) return true;
  }
  return false;
}

}  // namespace philox::internal

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_STREAM_LOCK_H_
#define PHILOX_KERNELS_CUDA_INTERNAL_STREAM_LOCK_H_

#include <cuda_runtime_api.h>

namespace philox::internal {

// Keeps other threads' ops off a stream while one op makes its launches. A fill
// and its advance may be two kernels, and another fill between them would read
// the same state. Each stream has a lock of its own, because a launch can wait
// for room in its stream's queue, and must not hold up other streams then.
class StreamLock {
 public:
  explicit StreamLock(cudaStream_t stream);
  ~StreamLock();

  StreamLock(const StreamLock&) = delete;
  StreamLock& operator=(const StreamLock&) = delete;

 private:
  bool IsTaken() const;

  cudaStream_t stream_;
  int device_ =
      -1;  // Only for the legacy stream, of which each device has one.
  StreamLock* next_ = nullptr;  // In the list of locks that are held.
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_STREAM_LOCK_H_

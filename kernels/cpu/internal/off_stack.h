// Local variables that are too large for a thread's stack, which may be as
// small as 64 KiB. They live in a fixed buffer that each thread allocates once.
//
//   const OffStack<Array<Block, kTileBlocks>> retries;
//   (*retries)[0] = ...;

#ifndef PHILOX_KERNELS_CPU_INTERNAL_OFF_STACK_H_
#define PHILOX_KERNELS_CPU_INTERNAL_OFF_STACK_H_

#include <cstddef>
#include <new>

namespace philox::internal {

// Allocates this thread's buffer, if it has none. A fill does so before it
// advances its state, so that running out of memory loses nothing.
void ReserveThreadBuffer();

// Takes and returns memory that is aligned to a cache line, last in first out.
void* PushOnThreadBuffer(size_t bytes);
void PopFromThreadBuffer(void* memory);

template <typename T>
class OffStack {
 public:
  // Like a local variable, an array is left uninitialized.
  OffStack() : value_(new (PushOnThreadBuffer(sizeof(T))) T) {}
  template <typename... Arguments>
  explicit OffStack(const Arguments&... arguments)
      : value_(new (PushOnThreadBuffer(sizeof(T))) T(arguments...)) {}
  ~OffStack() {
    value_->~T();
    PopFromThreadBuffer(value_);
  }

  OffStack(const OffStack&) = delete;
  OffStack& operator=(const OffStack&) = delete;

  T& operator*() const { return *value_; }
  T* operator->() const { return value_; }

 private:
  T* value_;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_OFF_STACK_H_

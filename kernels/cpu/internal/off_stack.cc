#include "philox/kernels/cpu/internal/off_stack.h"

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace philox::internal {
namespace {

constexpr size_t kCacheLine = 64;

constexpr size_t RoundUpToLine(size_t bytes) {
  return (bytes + kCacheLine - 1) / kCacheLine * kCacheLine;
}

void* Allocate(size_t bytes) {
  void* const memory = std::aligned_alloc(kCacheLine, RoundUpToLine(bytes));
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

struct ThreadBuffer {
  size_t used = 0;
  // More than the deepest fill takes. Pages that none touches cost nothing.
  alignas(kCacheLine) char bytes[256 << 10];
};

// A key and not a thread_local, whose destructor would run before the fills
// that static destructors make.
ThreadBuffer& ThisThreadsBuffer() {
  static const pthread_key_t key = [] {
    pthread_key_t created;
    if (pthread_key_create(&created, std::free) != 0) throw std::bad_alloc();
    return created;
  }();
  void* buffer = pthread_getspecific(key);
  if (buffer == nullptr) {
    buffer = new (Allocate(sizeof(ThreadBuffer))) ThreadBuffer;
    pthread_setspecific(key, buffer);
  }
  return *static_cast<ThreadBuffer*>(buffer);
}

}  // namespace

void ReserveThreadBuffer() { ThisThreadsBuffer(); }

void* PushOnThreadBuffer(size_t bytes) {
  ThreadBuffer& buffer = ThisThreadsBuffer();
  // Only a fill inside a fill, as from a user's own distribution, can need
  // more.
  if (bytes > sizeof(buffer.bytes) - buffer.used) return Allocate(bytes);
  char* const memory = buffer.bytes + buffer.used;
  buffer.used += RoundUpToLine(bytes);
  return memory;
}

void PopFromThreadBuffer(void* memory) {
  ThreadBuffer& buffer = ThisThreadsBuffer();
  const uintptr_t offset = reinterpret_cast<uintptr_t>(memory) -
                           reinterpret_cast<uintptr_t>(buffer.bytes);
  if (offset < sizeof(buffer.bytes)) {
    buffer.used = offset;
  } else {
    std::free(memory);
  }
}

}  // namespace philox::internal

#include "philox/kernels/state_ref.h"

#include <cstdint>

#include "philox/kernels/refuse.h"

namespace philox::internal {

void CheckStates(const char* name, const StateWords& states) {
  if (states.count == 0) return;
  for (const void* words : {states.counter, states.key}) {
    if (words == nullptr) Refuse(name, " is null");
    if (reinterpret_cast<uintptr_t>(words) % alignof(uint64_t) != 0) {
      Refuse(name, " at ", words, " is not aligned to 8 bytes");
    }
  }
  if (states.key == states.counter || states.key == states.counter + 1) {
    Refuse(name, " has its key at ", states.key, ", inside its counter");
  }
  if (states.count > 1 && states.stride > -3 && states.stride < 3) {
    Refuse(name, " overlap each other: their stride is ", states.stride,
           " words");
  }
  int64_t bytes = 0;
  if (__builtin_mul_overflow(states.count, states.stride, &bytes) ||
      __builtin_mul_overflow(bytes, 8, &bytes)) {
    Refuse(name, " do not fit in memory: ", states.count, " of them, ",
           states.stride, " words apart");
  }
}

}  // namespace philox::internal

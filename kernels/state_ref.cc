#include "philox/kernels/state_ref.h"

#include <cstdint>
#include <cstdlib>

#include "philox/kernels/refuse.h"

namespace philox::internal {

void CheckStates(const char* name, const StateWords& states, bool written) {
  if (states.count == 0) return;
  for (const void* words : {states.counter, states.key}) {
    if (words == nullptr) Refuse(name, " is null");
    if (reinterpret_cast<uintptr_t>(words) % alignof(uint64_t) != 0) {
      Refuse(name, " at ", words, " is not aligned to 8 bytes");
    }
  }
  if (states.word_stride == 0) Refuse(name, " has words that overlap");
  if (states.key == states.counter || states.key == states.counter_high()) {
    Refuse(name, " has its key at ", states.key, ", inside its counter");
  }
  int64_t bytes = 0;
  if (__builtin_mul_overflow(states.count, states.stride, &bytes) ||
      __builtin_mul_overflow(bytes, 8, &bytes)) {
    Refuse(name, " do not fit in memory: ", states.count, " of them, ",
           states.stride, " words apart");
  }
  if (states.count == 1 || (states.stride == 0 && !written)) return;
  // State i + n starts on word w of state i if n strides are w word strides.
  for (const int64_t word : {1, 2}) {
    const int64_t apart = std::abs(word * states.word_stride);
    if (states.stride == 0 ||
        (apart % states.stride == 0 &&
         static_cast<uint64_t>(apart / std::abs(states.stride)) <
             states.count)) {
      Refuse(name, " overlap each other: their stride is ", states.stride,
             " words");
    }
  }
}

}  // namespace philox::internal

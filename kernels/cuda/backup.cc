#include "philox/kernels/cuda/backup.h"

#include <cstddef>
#include <cstdint>

#include "philox/kernels/cuda/internal/launcher.h"
#include "philox/kernels/refuse.h"

namespace philox::cuda {
namespace {

constexpr size_t kWordSize = sizeof(uint64_t);

void CheckArguments(const StateWords& states, const StateWords& backup,
                    cudaStream_t stream) {
  internal::Launcher(stream).CheckDeviceStates("states", states);
  internal::CheckStates("backup", backup);
  if (backup.count != states.count) {
    Refuse("backup has ", backup.count, " states, but there are ", states.count,
           " on the device");
  }
  if (states.count > 1 && (states.stride < 0 || backup.stride < 0)) {
    Refuse("strides must be positive, but states has ", states.stride,
           " and backup has ", backup.stride);
  }
}

void Copy(const StateWords& from, const StateWords& to, cudaStream_t stream) {
  constexpr const char* kAction = "copy states";
  const auto copy_words = [&](const uint64_t* source, uint64_t* target,
                              size_t words) {
    Check(cudaMemcpyAsync(target, source, words * kWordSize, cudaMemcpyDefault,
                          stream),
          kAction);
  };
  if (from.count == 0) return;
  if (from.key != from.counter + 2 || to.key != to.counter + 2) {
    copy_words(from.counter, to.counter, 2);
    copy_words(from.key, to.key, 1);
  } else if (from.count == 1 || (from.stride == 3 && to.stride == 3)) {
    copy_words(from.counter, to.counter, 3 * from.count);
  } else {
    Check(cudaMemcpy2DAsync(to.counter, to.stride * kWordSize, from.counter,
                            from.stride * kWordSize, sizeof(State), from.count,
                            cudaMemcpyDefault, stream),
          kAction);
  }
}

}  // namespace

void Backup(ConstDeviceState state, HostState backup, cudaStream_t stream) {
  CheckArguments(state.words, backup.words, stream);
  Copy(state.words, backup.words, stream);
}

void Backup(ConstDeviceStates states, HostStates backup, cudaStream_t stream) {
  CheckArguments(states.words, backup.words, stream);
  Copy(states.words, backup.words, stream);
}

void Restore(ConstHostStates backup, DeviceStates states, cudaStream_t stream) {
  CheckArguments(states.words, backup.words, stream);
  Copy(backup.words, states.words, stream);
}

}  // namespace philox::cuda

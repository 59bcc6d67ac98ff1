// The states that a CUDA fill accepts.

#ifndef PHILOX_KERNELS_CUDA_STATE_ARGUMENT_H_
#define PHILOX_KERNELS_CUDA_STATE_ARGUMENT_H_

#include <type_traits>
#include <utility>

#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/state_input.h"
#include "philox/kernels/state_ref.h"

namespace philox::cuda {

// NOLINTBEGIN(google-explicit-constructor): these exist to convert.

// A state to advance: a DeviceState, or anything that makes a HostState. A
// host state is refused during graph capture, since replays would repeat.
struct Stateful : StateInput {
  Stateful(DeviceState state) : StateInput(Of(state.words, true).OnDevice()) {}
  template <typename Host, typename = std::enable_if_t<
                               std::is_convertible_v<Host&&, HostState>>>
  Stateful(Host&& state)  // NOLINT(bugprone-forwarding-reference-overload)
      : StateInput(Of(HostState(std::forward<Host>(state)).words, true)) {}
};

// A state to read: on the device, or a State value.
struct Stateless : StateInput {
  template <bool kWritable>
  Stateless(internal::StateRef<internal::DeviceMemory, kWritable> state)
      : StateInput(Of(state.words, false).OnDevice()) {}
  Stateless(const State& state) : StateInput(Of(state)) {}
};

// NOLINTEND(google-explicit-constructor)

}  // namespace philox::cuda

#endif  // PHILOX_KERNELS_CUDA_STATE_ARGUMENT_H_

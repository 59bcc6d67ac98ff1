// The states that a CUDA op accepts, and what the op does around its launch to
// read and advance each kind.

#ifndef PHILOX_KERNELS_CUDA_STATE_ARGUMENT_H_
#define PHILOX_KERNELS_CUDA_STATE_ARGUMENT_H_

#include <type_traits>
#include <utility>
#include <vector>

#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/cuda/stream.h"
#include "philox/kernels/host_state.h"
#include "philox/kernels/state_input.h"
#include "philox/kernels/state_ref.h"

namespace philox {
namespace internal {

struct StateArgument {
  StateInput input;
  bool on_host = false;  // Whether input.words is host memory.

  void Check(const Stream& stream) const;

  // Calls `launch(state)` with a state that kernels can read, and advances the
  // caller's state by `blocks`. If `launch` returns true, its kernel has taken
  // care of a device state's advance.
  template <typename Launch>
  void Use(Uint128 blocks, const Stream& stream, const Launch& launch) const {
    if (!on_host) {
      if (!launch(input) && input.advance) {
        AdvanceOnDevice(input.words, blocks, stream);
      }
      return;
    }
    std::vector<State> unused;
    const StateInput claimed = ClaimOnHost(input, blocks, unused);
    try {
      launch(claimed);
    } catch (...) {
      Unclaim(input.words, claimed.value, blocks);
      throw;
    }
  }
};

}  // namespace internal

namespace cuda {

// NOLINTBEGIN(google-explicit-constructor): these exist to convert.

// A state to advance: a DeviceState, or anything that makes a HostState. A
// host state is refused during graph capture, since replays would repeat.
struct Stateful : internal::StateArgument {
  Stateful(DeviceState state)
      : StateArgument{internal::StateInput::Of(state.words, true)} {}
  template <typename Host, typename = std::enable_if_t<
                               std::is_convertible_v<Host&&, HostState>>>
  Stateful(Host&& state)  // NOLINT(bugprone-forwarding-reference-overload)
      : StateArgument{internal::StateInput::Of(
                          HostState(std::forward<Host>(state)).words, true),
                      true} {}
};

// A state to read: on the device, or a State value.
struct Stateless : internal::StateArgument {
  template <bool kWritable>
  Stateless(internal::StateRef<internal::DeviceMemory, kWritable> state)
      : StateArgument{internal::StateInput::Of(state.words, false)} {}
  Stateless(const State& state)
      : StateArgument{internal::StateInput::Of(state)} {}
};

// NOLINTEND(google-explicit-constructor)

}  // namespace cuda
}  // namespace philox

#endif  // PHILOX_KERNELS_CUDA_STATE_ARGUMENT_H_

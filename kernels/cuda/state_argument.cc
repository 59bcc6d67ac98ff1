#include "philox/kernels/cuda/state_argument.h"

#include "philox/kernels/region.h"

namespace philox::internal {

void StateArgument::Check(const Stream& stream) const {
  if (on_host) {
    stream.CheckHostState(input.words);
  } else if (input.in_memory) {
    stream.CheckDeviceStates(input.batch ? "states" : "state", input.words,
                             input.advance);
  }
  if (input.positions.size != 0) {
    stream.CheckReachable("positions", RegionOf("positions", input.positions));
  }
}

}  // namespace philox::internal

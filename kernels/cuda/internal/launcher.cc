#include "philox/kernels/cuda/internal/launcher.h"

#include "philox/kernels/cuda/internal/late_error.h"
#include "philox/kernels/plan/layout.h"
#include "philox/kernels/refuse.h"

namespace philox::internal {
namespace {

cudaPointerAttributes AttributesOf(const void* pointer) {
  cudaPointerAttributes attributes;
  cuda::Check(cudaPointerGetAttributes(&attributes, pointer),
              "look up a pointer");
  return attributes;
}

}  // namespace

Launcher::Launcher(cudaStream_t stream) : lock_(stream), stream_(stream) {
  ThrowLateError();
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  cuda::Check(cudaStreamIsCapturing(stream, &status), "use the stream");
  capturing_ = status != cudaStreamCaptureStatusNone;
}

cudaLaunchConfig_t Launcher::Configure(
    const Grid& grid, unsigned threads,
    cudaLaunchAttribute (&attributes)[2]) const {
  cudaLaunchConfig_t config = {grid.size, threads,    grid.shared_bytes,
                               stream_,   attributes, 0};
  const auto add = [&](cudaLaunchAttributeID id) -> cudaLaunchAttributeValue& {
    attributes[config.numAttrs] = {id, {}, {}};
    return attributes[config.numAttrs++].val;
  };
  if (grid.cluster > 1) {
    add(cudaLaunchAttributeClusterDimension).clusterDim = {grid.cluster, 1, 1};
  }
  if (grid.dependent_launch) {
    add(cudaLaunchAttributeProgrammaticStreamSerialization)
        .programmaticStreamSerializationAllowed = 1;
  }
  return config;
}

// By address and not by kind: some machines reach malloc's memory too.
void Launcher::CheckReachable(const char* name, const void* pointer) const {
  if (!capturing_ && AttributesOf(pointer).devicePointer != pointer) {
    Refuse(name, " has memory at ", pointer,
           " that the current CUDA device cannot reach");
  }
}

void Launcher::CheckReachable(const char* name, uintptr_t begin,
                              uintptr_t end) const {
  if (begin == end) return;
  CheckReachable(name, AsPointer<char>(begin));
  // Memory is mapped in whole pages, and a lookup takes time.
  if (begin >> 12 != (end - 1) >> 12) {
    CheckReachable(name, AsPointer<char>(end - 1));
  }
}

void Launcher::CheckDeviceStates(const char* name, const StateWords& states,
                                 bool written) const {
  CheckStates(name, states, written);
  if (states.count != 1) {
    CheckReachable(name, RegionOf(states));
    return;
  }
  CheckReachable(name, states.counter);
  if (!states.IsOneArray()) CheckReachable(name, states.key);
}

void Launcher::CheckHostState(const StateWords& state) const {
  if (capturing_) {
    Refuse("state at ", state.counter,
           " is on the host while the stream is capturing a graph, so every "
           "replay would repeat its numbers; use a cuda::DeviceState");
  }
  for (const void* words : {state.counter, state.key}) {
    if (AttributesOf(words).type == cudaMemoryTypeDevice) {
      Refuse("state at ", words,
             " is in device memory; pass it as a cuda::DeviceState");
    }
    if (state.IsOneArray()) break;
  }
}

}  // namespace philox::internal

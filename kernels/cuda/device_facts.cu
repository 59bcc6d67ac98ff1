#include "philox/kernels/cuda/device_facts.h"
#include "philox/kernels/cuda/error.h"

namespace philox::internal {
namespace {

// Never launched: it is compiled for the same cards as the library's others.
__global__ void ProbeKernel() {}

}  // namespace

DeviceFacts CurrentDevice() {
  // Asking anew would take a tenth of a small fill's time.
  thread_local int known_device = -1;
  thread_local DeviceFacts facts;
  int device = 0;
  cuda::Check(cudaGetDevice(&device), "find the device");
  if (device != known_device) {
    int multiprocessors = 0;
    cudaFuncAttributes probe;
    cuda::Check(cudaDeviceGetAttribute(&multiprocessors,
                                       cudaDevAttrMultiProcessorCount, device),
                "count multiprocessors");
    cuda::Check(cudaFuncGetAttributes(&probe, ProbeKernel), "load a kernel");
    facts = {static_cast<unsigned>(multiprocessors), probe.ptxVersion >= 90};
    known_device = device;
  }
  return facts;
}

}  // namespace philox::internal

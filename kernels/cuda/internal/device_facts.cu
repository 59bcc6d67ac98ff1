#include "philox/kernels/cuda/error.h"
#include "philox/kernels/cuda/internal/device_facts.h"

namespace philox::internal {
namespace {

// Never launched: it is compiled for the same cards as the library's others.
__global__ void ProbeKernel() {}

}  // namespace

DeviceFacts CurrentDevice() {
  // Asking anew would take a tenth of a small fill's time.
  thread_local DeviceFacts facts = {-1, 0, false};
  int device = 0;
  cuda::Check(cudaGetDevice(&device), "find the device");
  if (device != facts.number) {
    int multiprocessors = 0;
    cudaFuncAttributes probe;
    cuda::Check(cudaDeviceGetAttribute(&multiprocessors,
                                       cudaDevAttrMultiProcessorCount, device),
                "count multiprocessors");
    cuda::Check(cudaFuncGetAttributes(&probe, ProbeKernel), "load a kernel");
    facts = {device, static_cast<unsigned>(multiprocessors),
             probe.ptxVersion >= 90};
  }
  return facts;
}

}  // namespace philox::internal

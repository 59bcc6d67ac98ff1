// What a launch needs to know of the GPU.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_DEVICE_FACTS_H_
#define PHILOX_KERNELS_CUDA_INTERNAL_DEVICE_FACTS_H_

namespace philox::internal {

struct DeviceFacts {
  int number;
  unsigned multiprocessors;
  // Whether the library's code for it is of compute capability 9.0 or later,
  // and so has clusters and programmatic dependent launch.
  bool has_clusters;
};

DeviceFacts CurrentDevice();

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_DEVICE_FACTS_H_

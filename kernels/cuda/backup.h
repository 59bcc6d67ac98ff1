// Copies of device states, to the host and back, in a stream's order.
//
//   philox::cuda::Backup(d_state, *pinned, stream);  // After the work so far.
//   cudaEventRecord(copied, stream);                 // Later work may follow.
//   ...
//   cudaEventSynchronize(copied);
//   philox::SaveCheckpoint("run.philox", {{"dropout", *pinned}});
//
// They follow the rules of cudaMemcpyAsync. With pinned host memory they return
// at once and can be captured in a graph, and that memory is in use until the
// stream gets there. With other memory, CUDA may wait for the stream.

#ifndef PHILOX_KERNELS_CUDA_BACKUP_H_
#define PHILOX_KERNELS_CUDA_BACKUP_H_

#include <cuda_runtime_api.h>

#include "philox/kernels/cuda/device_state.h"
#include "philox/kernels/state_ref.h"
#include "philox/state.h"

namespace philox::cuda {

void Backup(ConstDeviceState state, HostState backup, cudaStream_t stream);

// Takes the value along, so `backup` is free at once, wherever it is.
inline void Restore(const State& backup, DeviceState state,
                    cudaStream_t stream) {
  Store(backup, state, stream);
}

// Arrays of equal length, with positive strides.
void Backup(ConstDeviceStates states, HostStates backup, cudaStream_t stream);
void Restore(ConstHostStates backup, DeviceStates states, cudaStream_t stream);

}  // namespace philox::cuda

#endif  // PHILOX_KERNELS_CUDA_BACKUP_H_

// What the lanes of a warp do together. All 32 must make each call.

#ifndef PHILOX_KERNELS_CUDA_WARP_CUH_
#define PHILOX_KERNELS_CUDA_WARP_CUH_

#include <cstdint>

#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/layout.h"

namespace philox::internal {

// Copies `bytes` from byte `from` of a warp's stage to any address.
__device__ inline void CopyOut(const uint32_t* stage, uint32_t from,
                               uint32_t bytes, uint64_t out, uint32_t lane) {
  const uint32_t head = min(bytes, (0 - Low(out)) % 16);
  const uint32_t vectors = (bytes - head) / 16;
  const uint32_t edge = lane < 16 ? lane : head + 16 * vectors + lane - 16;
  if (edge < (lane < 16 ? head : bytes)) {
    *AsPointer<char>(out + edge) =
        reinterpret_cast<const char*>(stage)[from + edge];
  }
  const uint32_t* words = stage + (from + head) / 4;
  const uint32_t shift = (from + head) % 4 * 8;
  uint4* const to = AsPointer<uint4>(out + head);
#pragma unroll 2
  for (uint32_t i = lane; i < vectors; i += kWarpSize) {
    const uint32_t* w = words + 4 * i;
    uint4 v = {w[0], w[1], w[2], w[3]};
    if (shift != 0) {
      v = {__funnelshift_r(v.x, v.y, shift), __funnelshift_r(v.y, v.z, shift),
           __funnelshift_r(v.z, v.w, shift), __funnelshift_r(v.w, w[4], shift)};
    }
    to[i] = v;
  }
}

// Calls `work(owner, bit)` for each set bit of each lane's `bits`, dealt evenly
// to the lanes, and after all that they have stored so far.
template <typename Work>
__device__ __forceinline__ void ShareOutBits(uint64_t bits, uint32_t lane,
                                             const Work& work) {
  if (!__any_sync(~0u, bits != 0)) return;
  uint32_t through = __popcll(bits);  // The count in lanes up to this one.
  for (uint32_t apart = 1; apart < kWarpSize; apart *= 2) {
    const uint32_t before = __shfl_up_sync(~0u, through, apart);
    if (lane >= apart) through += before;
  }
  const uint32_t total = __shfl_sync(~0u, through, kWarpSize - 1);
  __syncwarp();
#pragma unroll 1
  for (uint32_t ticket = lane; ticket - lane < total; ticket += kWarpSize) {
    int owner = 0;
    for (int step = kWarpSize / 2; step != 0; step /= 2) {
      if (__shfl_sync(~0u, through, owner + step - 1) <= ticket) owner += step;
    }
    uint64_t theirs = __shfl_sync(~0u, bits, owner);
    const uint32_t end = __shfl_sync(~0u, through, owner);
    if (ticket >= total) continue;
    for (uint32_t i = ticket + 1; i < end; ++i) theirs &= theirs - 1;
    work(owner, __ffsll(static_cast<int64_t>(theirs)) - 1);
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_WARP_CUH_

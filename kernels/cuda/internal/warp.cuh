// What the lanes of a warp do together. All 32 must make each call.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_WARP_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_WARP_CUH_

#include <cstddef>
#include <cstdint>

#include "philox/kernels/cuda/internal/tuning.h"
#include "philox/kernels/plan/layout.h"

namespace philox::internal {

// Copies `bytes` from byte `from` of a warp's staging buffer to any address,
// with aligned 16-byte stores. All three are multiples of kSize.
template <size_t kSize>
__device__ __forceinline__ void CopyOut(const uint32_t* staging, uint32_t from,
                                        uint32_t bytes, uint64_t out,
                                        uint32_t lane) {
  const uint32_t head = min(bytes, (0 - Low(out)) % 16);
  const uint32_t vectors = (bytes - head) / 16;
  // Lanes 0 to 15 copy the bytes before the first vector, and the others those
  // after the last.
  const uint32_t edge = lane < 16 ? lane : head + 16 * vectors + lane - 16;
  if (edge < (lane < 16 ? head : bytes)) {
    *AsPointer<char>(out + edge) =
        reinterpret_cast<const char*>(staging)[from + edge];
  }
  const uint32_t* words = staging + (from + head) / 4;
  const uint32_t shift = kSize < 4 ? (from + head) % 4 * 8 : 0;
  uint4* const to = AsPointer<uint4>(out + head);
#pragma unroll 4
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

using Bits128 = unsigned __int128;

__device__ inline int CountBits(uint64_t bits) { return __popcll(bits); }
__device__ inline int CountBits(Bits128 bits) {
  return __popcll(static_cast<uint64_t>(bits)) + __popcll(bits >> 64);
}
__device__ inline uint64_t OfLane(uint64_t bits, int lane) {
  return __shfl_sync(~0u, bits, lane);
}
__device__ inline Bits128 OfLane(Bits128 bits, int lane) {
  return Bits128{OfLane(static_cast<uint64_t>(bits >> 64), lane)} << 64 |
         OfLane(static_cast<uint64_t>(bits), lane);
}

// Each set bit of each lane's `bits` stands for kParts jobs. This deals all the
// warp's jobs evenly to its lanes, as calls of `work(owner, bit, part)`, where
// `owner` is the lane that had the bit. Every lane's earlier stores come before
// any call, so `work` may overwrite them.
template <int kParts, typename Bits, typename Work>
__device__ __forceinline__ void ShareOutBits(Bits bits, uint32_t lane,
                                             const Work& work) {
  if (!__any_sync(~0u, bits != 0)) return;
  uint32_t through = CountBits(bits);  // The count in lanes up to this one.
  for (uint32_t apart = 1; apart < kWarpSize; apart *= 2) {
    const uint32_t before = __shfl_up_sync(~0u, through, apart);
    if (lane >= apart) through += before;
  }
  const uint32_t total = __shfl_sync(~0u, through, kWarpSize - 1);
  __syncwarp();
#pragma unroll 1
  for (uint32_t job = lane; job - lane < total * kParts; job += kWarpSize) {
    // Set bits are numbered across the warp. A binary search over the lanes'
    // counts finds the owner of this one.
    const uint32_t ticket = job / kParts;
    int owner = 0;
    for (int step = kWarpSize / 2; step != 0; step /= 2) {
      if (__shfl_sync(~0u, through, owner + step - 1) <= ticket) owner += step;
    }
    Bits theirs = OfLane(bits, owner);
    const uint32_t end = __shfl_sync(~0u, through, owner);
    if (ticket >= total) continue;
    // Drops the lowest set bits until this one is the lowest, and takes its
    // index.
    for (uint32_t i = ticket + 1; i < end; ++i) theirs &= theirs - 1;
    work(owner, CountBits(~theirs & (theirs - 1)), job % kParts);
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_WARP_CUH_

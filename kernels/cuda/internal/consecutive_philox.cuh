#ifndef PHILOX_KERNELS_CUDA_INTERNAL_CONSECUTIVE_PHILOX_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_CONSECUTIVE_PHILOX_CUH_

#include <cstdint>

#include "philox/block.h"

namespace philox::internal {

// Returns `x`, by a shuffle from the lane to itself. The compiler would rather
// recompute a cheap value in every turn of a loop than keep it in a register,
// but it cannot repeat a shuffle.
template <typename T>
__device__ __forceinline__ T KeepInRegister(T x) {
  return __shfl_sync(~0u, x, static_cast<int>(threadIdx.x));
}

// Philox for consecutive counters that differ only in their lowest word. All
// that they share is worked out once: the round keys, and two of the 20
// multiplies. A third multiply, of the lowest word itself, becomes a running
// sum. That matters because a wide multiply takes four issue slots, and a sum
// two.
class ConsecutivePhilox {
 public:
  __device__ ConsecutivePhilox(const Block& first, uint64_t key)
      : start_(KeepInRegister(first[0])) {
#pragma unroll
    for (int round = 0; round < 10; ++round) {
      keys_[0][round] = Low(key) + round * kKeyStep0;
      keys_[1][round] = High(key) + round * kKeyStep1;
    }
    // A round multiplies words 0 and 2. Word 2 is the same for every block, so
    // `q`, its product in round 0, is too; and so is `p`, the product of word 0
    // in round 1. Each half of those is XORed with some key later, so it is
    // folded into that key now. So is word 3 of the counter.
    const auto q = MulWide(first[2], kMultiplier1);
    const auto p = MulWide(q.high ^ first[1] ^ keys_[0][0], kMultiplier0);
    keys_[1][0] = KeepInRegister(keys_[1][0] ^ first[3]);
    keys_[0][1] = KeepInRegister(keys_[0][1] ^ q.low);
    keys_[1][1] = KeepInRegister(keys_[1][1] ^ p.high);
    keys_[1][2] = KeepInRegister(keys_[1][2] ^ p.low);
  }

  // How many blocks there are before the lowest word wraps, up to `most`.
  __device__ uint32_t CountBeforeWrap(uint32_t most) const {
    return min(most - 1, ~start_) + 1;
  }

  __device__ void Advance(uint32_t blocks) { start_ += blocks; }

  // The first product of block `offset`. It grows by kProductPerBlock with each
  // block.
  static constexpr uint64_t kProductPerBlock = kMultiplier0;
  __device__ __forceinline__ uint64_t ProductAt(uint32_t offset) const {
    const auto p = MulWide(start_ + offset, kMultiplier0);
    return Join(p.low, p.high);
  }

  __device__ __forceinline__ Block From(uint64_t product) const {
    const auto q = MulWide(High(product) ^ keys_[1][0], kMultiplier1);
    // The input of round 2. Its word 3 would be p.low, which is in the key.
    Block x = {q.high ^ keys_[0][1], q.low, Low(product) ^ keys_[1][1], 0};
#pragma unroll
    for (int round = 2; round < 10; ++round) {
      Round(x, keys_[0][round], keys_[1][round]);
    }
    return x;
  }

 private:
  uint32_t start_;
  uint32_t keys_[2][10];
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_CONSECUTIVE_PHILOX_CUH_

#ifndef PHILOX_KERNELS_CUDA_COUNTER_LINE_CUH_
#define PHILOX_KERNELS_CUDA_COUNTER_LINE_CUH_

#include <cstdint>

#include "philox/block.h"

namespace philox::internal {

// `x`, which the compiler must now keep in a register. It would rather
// recompute it in every round of a loop, and only a real instruction that it
// cannot repeat stops that.
template <typename T>
__device__ __forceinline__ T Pinned(T x) {
  return __shfl_sync(~0u, x, static_cast<int>(threadIdx.x));
}

// Philox for counters that differ only in their lowest word, with all that
// they share worked out once: the round keys, and two of the multiplies. A
// third is a running sum. A wide multiply takes four issue slots, and a sum
// two.
class CounterLine {
 public:
  __device__ CounterLine(const Block& first, uint64_t key)
      : start_(Pinned(first[0])) {
#pragma unroll
    for (int round = 0; round < 10; ++round) {
      keys_[0][round] = Low(key) + round * kKeyStep0;
      keys_[1][round] = High(key) + round * kKeyStep1;
    }
    // What rounds 0 and 1 XOR in beside their keys is folded into the keys.
    const auto q = MulWide(first[2], kMultiplier1);
    const auto p = MulWide(q.high ^ first[1] ^ keys_[0][0], kMultiplier0);
    keys_[1][0] = Pinned(keys_[1][0] ^ first[3]);
    keys_[0][1] = Pinned(keys_[0][1] ^ q.low);
    keys_[1][1] = Pinned(keys_[1][1] ^ p.high);
    keys_[1][2] = Pinned(keys_[1][2] ^ p.low);
  }

  // How many blocks there are before the lowest word wraps, up to `most`.
  __device__ uint32_t Length(uint32_t most) const {
    return min(most - 1, ~start_) + 1;
  }

  __device__ void Advance(uint32_t blocks) { start_ += blocks; }

  // The first product of block `offset`. It grows by kStep with each block.
  static constexpr uint64_t kStep = kMultiplier0;
  __device__ __forceinline__ uint64_t ProductAt(uint32_t offset) const {
    const auto p = MulWide(start_ + offset, kMultiplier0);
    return Join(p.low, p.high);
  }

  __device__ __forceinline__ Block From(uint64_t product) const {
    const auto q = MulWide(High(product) ^ keys_[1][0], kMultiplier1);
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

#endif  // PHILOX_KERNELS_CUDA_COUNTER_LINE_CUH_

// The threads that work on one row together. Every thread of a group must make
// each call, and each gets the result.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_ROW_GROUPS_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_ROW_GROUPS_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/tuning.h"
#include "philox/portability.h"

namespace philox::internal {

// Applies a warp shuffle to each 32-bit word of a value.
template <typename T, typename Shuffle>
__device__ __forceinline__ T ShuffleWords(T value, const Shuffle& shuffle) {
  auto words = BitCast<Array<uint32_t, sizeof(T) / 4>>(value);
#pragma unroll
  for (uint32_t& word : words.elements) word = shuffle(word);
  return BitCast<T>(words);
}

// The sums of a value over the threads before this one, and over all.
struct Prefix {
  uint64_t before;
  uint64_t total;
};

// One thread, a warp, or a power of two of lanes in between. The whole warp
// must make each call too.
class LaneGroup {
 public:
  __device__ explicit LaneGroup(uint32_t size = kWarpSize) : size_(size) {}

  __device__ uint32_t size() const { return size_; }
  __device__ uint32_t rank() const { return threadIdx.x & (size_ - 1); }

  // Combines lanes that are size / 2 apart, then size / 4, and so on.
  template <typename T, typename Combine>
  __device__ __forceinline__ T Reduce(T value, const Combine& combine) const {
    for (uint32_t apart = size_ / 2; apart != 0; apart /= 2) {
      value =
          combine(value, ShuffleWords(value, [&](uint32_t word) {
                    return __shfl_xor_sync(~0u, word, static_cast<int>(apart));
                  }));
    }
    return value;
  }

  __device__ __forceinline__ Prefix PrefixSum(uint64_t value) const {
    const auto width = static_cast<int>(size_);
    uint64_t through = value;
    for (uint32_t apart = 1; apart < size_; apart *= 2) {
      const uint64_t earlier = __shfl_up_sync(~0u, through, apart, width);
      if (rank() >= apart) through += earlier;
    }
    return {through - value, __shfl_sync(~0u, through, width - 1, width)};
  }

 private:
  uint32_t size_;
};

// A thread block, or a cluster of them. Its size is a power of two.
class BlockGroup {
 public:
  __device__ explicit BlockGroup(uint32_t blocks) : blocks_(blocks) {
    // No thread block may write to another's shared memory until that one has
    // started. Each says so now, and the first exchange waits for them all.
#if __CUDA_ARCH__ >= 900
    if (blocks > 1) __cluster_barrier_arrive_relaxed();
#endif
  }

  __device__ uint32_t blocks() const { return blocks_; }
  __device__ uint32_t block_rank() const { return blockIdx.x & (blocks_ - 1); }
  __device__ uint32_t size() const { return blocks_ * blockDim.x; }
  __device__ uint32_t rank() const {
    return block_rank() * blockDim.x + threadIdx.x;
  }

  // It also orders the group's accesses to memory.
  __device__ void Sync() {
#if __CUDA_ARCH__ >= 900
    if (blocks_ > 1) {
      WaitForStarts();
      __cluster_barrier_arrive();
      return __cluster_barrier_wait();
    }
#endif
    __syncthreads();
  }

  // `combine` must not depend on the order. T has up to 16 bytes.
  template <typename T, typename Combine>
  __device__ __forceinline__ T Reduce(T value, const Combine& combine) {
    value = LaneGroup().Reduce(value, combine);
    if (warps() > 1)
      value = LaneGroup(warps()).Reduce(OfEachWarp(value), combine);
    if (blocks_ > 1)
      value = LaneGroup(blocks_).Reduce(OfEachBlock(value), combine);
    return value;
  }

  __device__ __forceinline__ Prefix PrefixSum(uint64_t value) {
    Prefix prefix = LaneGroup().PrefixSum(value);
    const auto widen = [&](uint32_t parts, uint32_t own, uint64_t each) {
      const Prefix outer = LaneGroup(parts).PrefixSum(each);
      prefix = {
          prefix.before + __shfl_sync(~0u, outer.before, static_cast<int>(own)),
          outer.total};
    };
    if (warps() > 1)
      widen(warps(), threadIdx.x / kWarpSize, OfEachWarp(prefix.total));
    if (blocks_ > 1) widen(blocks_, block_rank(), OfEachBlock(prefix.total));
    return prefix;
  }

 private:
  __device__ static uint32_t warps() { return blockDim.x / kWarpSize; }

  // Shared memory for an exchange. Exchanges take turns between two buffers, so
  // that a fast thread cannot overwrite what a slow one has yet to read.
  template <typename T>
  __device__ static T* Buffer(bool of_blocks, bool& second) {
    static_assert(sizeof(T) <= sizeof(uint4));
    second = !second;
    return reinterpret_cast<T*>(Buffers() + (second ? kBufferSize : 0) +
                                (of_blocks ? kWarpSize : 0));
  }
  static constexpr uint32_t kBufferSize = kWarpSize + kMaxCluster;
  __device__ static uint4* Buffers() {
    __shared__ uint4 buffers[2 * kBufferSize];
    return buffers;
  }

  // Each warp gives one value, and lane i gets that of warp i mod warps().
  template <typename T>
  __device__ __forceinline__ T OfEachWarp(T value) {
    T* const buffer = Buffer<T>(false, second_for_warps_);
    if (threadIdx.x % kWarpSize == 0) buffer[threadIdx.x / kWarpSize] = value;
    __syncthreads();
    return buffer[threadIdx.x & (warps() - 1)];
  }

  // The same between thread blocks. Each writes its value to all the others.
  template <typename T>
  __device__ __forceinline__ T OfEachBlock([[maybe_unused]] T value) {
    T* const buffer = Buffer<T>(true, second_for_blocks_);
#if __CUDA_ARCH__ >= 900
    WaitForStarts();
    if (threadIdx.x < blocks_) {
      static_cast<T*>(
          __cluster_map_shared_rank(buffer, threadIdx.x))[block_rank()] = value;
    }
#endif
    Sync();
    return buffer[threadIdx.x & (blocks_ - 1)];
  }

  __device__ void WaitForStarts() {
#if __CUDA_ARCH__ >= 900
    if (!all_started_) __cluster_barrier_wait();
#endif
    all_started_ = true;
  }

  uint32_t blocks_;
  bool all_started_ = false;
  bool second_for_warps_ = false;
  bool second_for_blocks_ = false;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_ROW_GROUPS_CUH_

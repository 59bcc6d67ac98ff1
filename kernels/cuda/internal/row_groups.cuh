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

// Over a whole warp, with one instruction where there is one.
__device__ __forceinline__ uint32_t WarpMax(uint32_t x) {
#if __CUDA_ARCH__ >= 800
  return __reduce_max_sync(~0u, x);
#else
  for (int apart = 16; apart != 0; apart /= 2) {
    x = max(x, __shfl_xor_sync(~0u, x, apart));
  }
  return x;
#endif
}
__device__ __forceinline__ uint64_t WarpMax(uint64_t x) {
  const uint32_t high = WarpMax(High(x));
  return Join(WarpMax(High(x) == high ? Low(x) : 0), high);
}
__device__ __forceinline__ uint64_t WarpSum(uint64_t x) {
#if __CUDA_ARCH__ >= 800
  // In three parts, whose sums fit in 32 bits.
  const auto part = [x](int shift) {
    return uint64_t{__reduce_add_sync(~0u, Low(x >> shift) & 0x3FFFFF)}
           << shift;
  };
  return part(0) + part(22) + part(44);
#else
  for (int apart = 16; apart != 0; apart /= 2) {
    x += __shfl_xor_sync(~0u, x, apart);
  }
  return x;
#endif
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

  // It orders the group's accesses to memory.
  __device__ static void Sync() { __syncwarp(); }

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
  __device__ explicit BlockGroup(uint32_t blocks)
      : blocks_(blocks), warp_(__shfl_sync(~0u, threadIdx.x / kWarpSize, 0)) {
    // No thread block may write to another's mailbox until that one has cleared
    // it. Each says so now, and the first exchange waits for them all.
#if __CUDA_ARCH__ >= 900
    if (blocks == 1) return;
    if (warp_ == 0) {
#pragma unroll
      for (uint32_t i = 0; i < kMailboxWords; i += kWarpSize) {
        Mailbox()[i + threadIdx.x] = 0;
      }
      __cluster_barrier_arrive();
    } else {
      __cluster_barrier_arrive_relaxed();
    }
#endif
  }

  // In its thread block. It comes from a shuffle, so the compiler knows that
  // all lanes have the same, and can use the warp's scalar registers after a
  // branch on it.
  __device__ uint32_t warp() const { return warp_; }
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
    if (warps() > 1) {
      value = LaneGroup(warps()).Reduce(OfEachWarp(value), combine);
    }
    if (blocks_ > 1) {
      value = LaneGroup(blocks_).Reduce(OfEachBlock(value), combine);
    }
    return value;
  }

  // The same from `over_warp`, which combines a whole warp's values, as WarpMax
  // does. A value of all zeros must change nothing. With `in_block`, each
  // thread block is alone.
  template <typename T, typename OverWarp>
  __device__ __forceinline__ T ReduceByWarps(T value, const OverWarp& over_warp,
                                             bool in_block = false) {
    const auto of_first = [&](uint32_t lanes, T each) {
      return over_warp(threadIdx.x % kWarpSize < lanes ? each : T{});
    };
    value = over_warp(value);
    if (warps() > 1) value = of_first(warps(), OfEachWarp(value));
    if (blocks_ > 1 && !in_block) value = of_first(blocks_, OfEachBlock(value));
    return value;
  }

  // What `make()` gives in the first warp of this thread block. It may be used
  // once.
  template <typename Make>
  __device__ __forceinline__ auto FromFirstWarp(const Make& make) const {
    using T = decltype(make());
    __shared__ Array<uint4, (sizeof(T) + 15) / 16> shared;
    if (warp_ == 0) {
      const T made = make();
      if (threadIdx.x == 0) *reinterpret_cast<T*>(&shared) = made;
    }
    __syncthreads();
    return *reinterpret_cast<const T*>(&shared);
  }

  // What thread block `block` has in the shared memory where this one has
  // `own`. A Sync must come before it is read, and another before that thread
  // block ends.
  template <typename T>
  __device__ const T& InBlock([[maybe_unused]] uint32_t block, T& own) const {
#if __CUDA_ARCH__ >= 900
    if (blocks_ > 1) {
      return *static_cast<T*>(__cluster_map_shared_rank(&own, block));
    }
#endif
    return own;
  }

  __device__ __forceinline__ Prefix PrefixSum(uint64_t value) {
    Prefix prefix = LaneGroup().PrefixSum(value);
    const auto widen = [&](uint32_t parts, uint32_t own, uint64_t each) {
      const Prefix outer = LaneGroup(parts).PrefixSum(each);
      prefix = {
          prefix.before + __shfl_sync(~0u, outer.before, static_cast<int>(own)),
          outer.total};
    };
    if (warps() > 1) {
      widen(warps(), threadIdx.x / kWarpSize, OfEachWarp(prefix.total));
    }
    if (blocks_ > 1) widen(blocks_, block_rank(), OfEachBlock(prefix.total));
    return prefix;
  }

 private:
  __device__ static uint32_t warps() { return blockDim.x / kWarpSize; }

  // Exchanges take turns between two buffers, so that a fast thread cannot
  // overwrite what a slow one has yet to read.

  // Each warp gives one value, and lane i gets that of warp i mod warps().
  template <typename T>
  __device__ __forceinline__ T OfEachWarp(T value) {
    static_assert(sizeof(T) <= sizeof(uint4));
    T* const buffer =
        reinterpret_cast<T*>(WarpBuffers() + warp_exchanges_++ % 2 * kWarpSize);
    if (threadIdx.x % kWarpSize == 0) buffer[threadIdx.x / kWarpSize] = value;
    __syncthreads();
    return buffer[threadIdx.x & (warps() - 1)];
  }
  __device__ static uint4* WarpBuffers() {
    __shared__ uint4 buffers[2 * kWarpSize];
    return buffers;
  }

  // The same between thread blocks. Each writes its value to the mailboxes of
  // all. Every 32 bits travel with the exchange's number in one atomic word,
  // for which the receiver polls. The cluster's barrier would take longer,
  // since it waits for all of memory.
  template <typename T>
  __device__ __forceinline__ T OfEachBlock(T value) {
    auto parts = BitCast<Array<uint32_t, sizeof(T) / 4>>(value);
#if __CUDA_ARCH__ >= 900
    WaitForStarts();
    const uint32_t number = ++block_exchanges_;
    uint64_t* const box = Mailbox() + number % 2 * (kMailboxWords / 2);
    if (threadIdx.x < blocks_) {
      auto* const theirs = static_cast<volatile uint64_t*>(
          __cluster_map_shared_rank(box, threadIdx.x));
#pragma unroll
      for (int i = 0; i < parts.size(); ++i) {
        theirs[i * kMaxCluster + block_rank()] = Join(parts[i], number);
      }
    }
    const volatile uint64_t* const own = box + (threadIdx.x & (blocks_ - 1));
    for (bool arrived = false; !arrived;) {
      arrived = true;
#pragma unroll
      for (int i = 0; i < parts.size(); ++i) {
        const uint64_t word = own[i * kMaxCluster];
        parts[i] = Low(word);
        arrived &= High(word) == number;
      }
    }
    __syncwarp();
#endif
    return BitCast<T>(parts);
  }
  static constexpr uint32_t kMailboxWords = 2 * 4 * kMaxCluster;
  __device__ static uint64_t* Mailbox() {
    __shared__ uint64_t words[kMailboxWords];
    return words;
  }

  __device__ void WaitForStarts() {
#if __CUDA_ARCH__ >= 900
    if (!all_started_) __cluster_barrier_wait();
#endif
    all_started_ = true;
  }

  uint32_t blocks_;
  uint32_t warp_;
  bool all_started_ = false;
  uint32_t warp_exchanges_ = 0;
  uint32_t block_exchanges_ = 0;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_ROW_GROUPS_CUH_

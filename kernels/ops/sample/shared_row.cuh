// How the threads of a group share the reading of a row of logits.
//
// A thread takes packets of four tokens, which is one block of noise, and a
// warp's packets lie side by side. Consecutive warps are in different thread
// blocks. That spreads the likely tokens, which vocabularies put first, evenly
// over them.

#ifndef PHILOX_KERNELS_OPS_SAMPLE_SHARED_ROW_CUH_
#define PHILOX_KERNELS_OPS_SAMPLE_SHARED_ROW_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/consecutive_philox.cuh"
#include "philox/kernels/cuda/internal/row_groups.cuh"
#include "philox/kernels/cuda/internal/tuning.h"
#include "philox/ops/categorical.h"

namespace philox::internal {

using Logits = Array<math::Exact<float>, 4>;

template <typename T>
class SharedRow {
 public:
  __device__ SharedRow(const BlockGroup& group, const CategoryRow<T>& row,
                       uint32_t size, uint32_t first_token)
      : row_(row),
        size_(size),
        first_token_(first_token),
        stride_(4 * group.size()) {
    // Packets start where blocks of noise do, so the first may start before the
    // row.
    const uint32_t early = first_token % 4;
    const uint32_t first =
        4 * kWarpSize *
        (threadIdx.x / kWarpSize * group.blocks() + group.block_rank());
    start_ = first + 4 * Lane() - early;
    packets_ = (size + early + stride_ - 1 - first) >>
               (31 - __clz(static_cast<int>(stride_)));
    whole_below_ = row.stride == 1 && size >= 4 ? size - 3 : 0;
    vector_below_ = KeepInRegister(
        AddressOf(row.entries - early) % (4 * sizeof(T)) == 0 ? whole_below_
                                                              : 0);
  }

  __device__ math::Exact<float> operator[](uint32_t j) const { return row_[j]; }

  // Starts the first loads, so that they overlap with finding the state.
  __device__ __forceinline__ void Prefetch() const {
#pragma unroll
    for (uint32_t i = 0, j = start_; i < kPacketsAhead; ++i, j += stride_) {
      if (j < whole_below_) {
        asm volatile("prefetch.L1 [%0];" : : "l"(row_.entries + j));
      }
    }
  }

  // Calls `visit(first token, logits)` for each packet of the threads that
  // `need` theirs, and perhaps for others. A token outside the row has -inf.
  // The whole warp makes each call. If few lanes have the need, all share the
  // packets of each of those in turn.
  template <typename Visit>
  __device__ __forceinline__ void ForEachPacket(bool need,
                                                const Visit& visit) const {
    const uint32_t needy = __ballot_sync(~0u, need);
    const uint32_t turns_each = (packets_ + kWarpSize - 1) / kWarpSize;
    const bool in_turn = 2 * __popc(needy) * turns_each < packets_;
    const uint32_t step = in_turn ? kWarpSize * stride_ : stride_;
#pragma unroll 1
    for (uint32_t owners = in_turn ? needy : min(needy, 1u); owners != 0;
         owners &= owners - 1) {
      uint32_t j = start_;
      if (in_turn) {
        j += 4 * (__ffs(static_cast<int>(owners)) - 1 - Lane()) +
             Lane() * stride_;
      }
      const T* from = row_.entries + static_cast<int32_t>(j);
      Words next = {};
      Load(j, from, next);
#pragma unroll 1
      for (uint32_t left = in_turn ? turns_each : packets_; left != 0;
           --left, j += step) {
        const Logits logits = ToLogits(next, j);
        from += step;
        Load(j + step, from, next);
        if (left > kPacketsAhead) {
          asm volatile("prefetch.L2 [%0];"
                       :
                       : "l"(from + (kPacketsAhead - 1) * step));
        }
        visit(first_token_ + j, logits);
      }
    }
  }

 private:
  // A packet as it was loaded. To take that apart would be to wait for it.
  using Words = Array<uint32_t, 4>;

  __device__ static uint32_t Lane() { return threadIdx.x % kWarpSize; }

  // Only for a packet that is dense and wholly inside the row.
  __device__ __forceinline__ void Load(uint32_t j, const T* from,
                                       Words& words) const {
    if (j < vector_below_) {
      if constexpr (sizeof(T) == 4) {
        words = BitCast<Words>(__ldca(reinterpret_cast<const uint4*>(from)));
      } else {
        const uint2 pairs = __ldca(reinterpret_cast<const uint2*>(from));
        words[0] = pairs.x;
        words[1] = pairs.y;
      }
    } else if (j < whole_below_) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        words[i] = __ldca(reinterpret_cast<const UnsignedLike<T>*>(from + i));
      }
    }
  }

  __device__ __forceinline__ Logits ToLogits(Words words, uint32_t j) const {
    if (sizeof(T) == 2 && vector_below_ != 0) {
      words = {words[0], words[0] >> 16, words[1], words[1] >> 16};
    }
    Logits logits;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      logits[i] = static_cast<float>(
          BitCast<T>(static_cast<UnsignedLike<T>>(words[i])));
    }
    if (j < whole_below_) return logits;
#pragma unroll
    for (uint32_t i = 0; i < 4; ++i) {
      logits[i] =
          j + i < size_ ? row_[j + i] : -math::Infinity<math::Exact<float>>();
    }
    return logits;
  }

  CategoryRow<T> row_;
  uint32_t size_;
  uint32_t first_token_;
  uint32_t stride_;  // From one packet of a thread to its next: a power of two.
  uint32_t start_;   // The index in the row of its first.
  uint32_t packets_;       // Of each thread of this warp.
  uint32_t whole_below_;   // Packets that start below this can be loaded whole.
  uint32_t vector_below_;  // The same, with one instruction.
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_SHARED_ROW_CUH_

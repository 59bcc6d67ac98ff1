// How the threads of a group share the reading of a row of logits.
//
// A thread takes packets of four tokens, which is one block of noise, and a
// warp's packets lie side by side. Consecutive warps are in different thread
// blocks. That spreads the likely tokens, which vocabularies put first, evenly
// over them.

#ifndef PHILOX_KERNELS_OPS_SAMPLE_SHARED_ROW_CUH_
#define PHILOX_KERNELS_OPS_SAMPLE_SHARED_ROW_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/row_groups.cuh"
#include "philox/kernels/cuda/internal/slot_isa.cuh"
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
        4 * kWarpSize * (group.warp() * group.blocks() + group.block_rank());
    start_ = first + 4 * Lane() - early;
    packets_ = (size + early + stride_ - 1 - first) >>
               (31 - __clz(static_cast<int>(stride_)));
    whole_below_ = row.stride == 1 && size >= 4 ? size - 3 : 0;
    is_aligned_ = AddressOf(row.entries - early) % (4 * sizeof(T)) == 0;
  }

  __device__ math::Exact<float> operator[](uint32_t j) const { return row_[j]; }

  // Starts the first loads, so that they overlap with finding the state.
  __device__ __forceinline__ void Prefetch() const {
#pragma unroll
    for (int i = 0; i < kPacketsAhead; ++i) Prefetch(start_ + i * stride_);
  }

  // The first token of this thread's packet, and how far apart those are.
  __device__ uint32_t first_packet() const { return first_token_ + start_; }
  __device__ uint32_t stride() const { return stride_; }

  // The packet that starts with `token`.
  __device__ __forceinline__ Logits PacketAt(uint32_t token) const {
    return Load(token - first_token_);
  }

  // Calls `visit(first token, packets, count)` for all packets of each thread,
  // a few at a time. Only the first `count` have any token of the row.
  template <typename Visit>
  __device__ __forceinline__ void ForEachLoad(const Visit& visit) const {
    uint32_t j = start_;
#pragma unroll 1
    for (auto left = static_cast<int>(packets_); left > 0;
         left -= kPacketsAhead, j += kPacketsAhead * stride_) {
      const T* const from = row_.entries + static_cast<int32_t>(j);
      const bool are_whole =
          __all_sync(~0u, j < whole_below_ &&
                              j + (kPacketsAhead - 1) * stride_ < whole_below_);
      Array<Logits, kPacketsAhead> packets;
      if (is_aligned_ && are_whole) {
#pragma unroll
        for (int i = 0; i < kPacketsAhead; ++i) {
          packets[i] = LoadAligned(from + i * stride_);
        }
      } else if (are_whole) {
#pragma unroll
        for (int i = 0; i < kPacketsAhead; ++i) {
          packets[i] = LoadDense(from + i * stride_);
        }
      } else {
#pragma unroll
        for (int i = 0; i < kPacketsAhead; ++i) {
          const X none = -math::Infinity<X>();
          packets[i] =
              i < left ? Load(j + i * stride_) : Logits{none, none, none, none};
        }
      }
      visit(first_token_ + j, packets, left);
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
      } else {
        Prefetch();
      }
#pragma unroll 1
      for (uint32_t left = in_turn ? turns_each : packets_; left != 0;
           --left, j += step) {
        const Logits logits = Load(j);
        if (left > kPacketsAhead) Prefetch(j + kPacketsAhead * step);
        visit(first_token_ + j, logits);
      }
    }
  }

 private:
  using X = math::Exact<float>;

  __device__ static uint32_t Lane() { return threadIdx.x % kWarpSize; }

  __device__ __forceinline__ void Prefetch(uint32_t j) const {
    if (j < whole_below_) {
      asm volatile("prefetch.L1 [%0];" : : "l"(row_.entries + j));
    }
  }

  __device__ __forceinline__ static Logits LoadAligned(const T* from) {
    using Vector = Conditional<sizeof(T) == 4, uint4, uint2>;
    const auto packet =
        BitCast<Array<T, 4>>(__ldca(reinterpret_cast<const Vector*>(from)));
    return EachSlot<4>([&](int i) { return X(static_cast<float>(packet[i])); });
  }
  __device__ __forceinline__ static X LoadOne(const T* from) {
    return static_cast<float>(
        BitCast<T>(__ldca(reinterpret_cast<const UnsignedLike<T>*>(from))));
  }
  __device__ __forceinline__ static Logits LoadDense(const T* from) {
    return EachSlot<4>([&](int i) { return LoadOne(from + i); });
  }
  // It has no branch, so that its loads overlap.
  __device__ __forceinline__ Logits LoadAny(uint32_t j) const {
    return EachSlot<4>([&](int i) {
      const X logit =
          LoadOne(row_.entries + min(j + i, size_ - 1) * row_.stride);
      return j + i < size_ ? logit : -math::Infinity<X>();
    });
  }
  __device__ __forceinline__ Logits Load(uint32_t j) const {
    if (j >= whole_below_) return LoadAny(j);
    return is_aligned_ ? LoadAligned(row_.entries + j)
                       : LoadDense(row_.entries + j);
  }

  CategoryRow<T> row_;
  uint32_t size_;
  uint32_t first_token_;
  uint32_t stride_;  // From one packet of a thread to its next: a power of two.
  uint32_t start_;   // The index in the row of its first.
  uint32_t packets_;      // Of each thread of this warp.
  uint32_t whole_below_;  // Packets that start below this can be loaded whole.
  bool is_aligned_;       // Whether that takes one instruction.
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_SHARED_ROW_CUH_

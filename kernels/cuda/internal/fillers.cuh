// A filler makes the values of the run kernel's blocks. It has:
//
//   SetUp()               prepares the thread block, before any tile
//   Read(tile, block)     loads the block's inputs, a step before they are used
//   Try(source, inputs)   gives its values, in any type of their size, and says
//                         which slots failed
//   Redo<kKnownToFail>(source, tile, offset)
//                         makes one slot anew, if kDefers. Slots near a failed
//                         one may be redone too, and must get the same values
//
// and the constants of FillerBase, which it may replace.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_FILLERS_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_FILLERS_CUH_

#include <cstddef>
#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/cuda/internal/memory.cuh"
#include "philox/kernels/cuda/internal/slot_isa.cuh"
#include "philox/kernels/cuda/internal/tuning.h"
#include "philox/kernels/plan/layout.h"
#include "philox/kernels/registry/prepared.h"

namespace philox::internal {

// What a warp fills in one go. An offset counts slots from the start of its
// first block, and its blocks from that one.
struct WarpTile {
  const Layout& layout;
  State state;
  FillPosition at;  // Of slot 0, which may be before its first element.
  Piece piece;

  __device__ __forceinline__ bool Holds(uint32_t offset) const {
    return offset - piece.skip < piece.count;
  }

  // The entries of array `p` for a block, or for the last if it is past the
  // end.
  template <typename T, int kK>
  __device__ __forceinline__ Entries<T, kK> Load(int p, uint32_t block) const {
    const uint32_t end = piece.skip + piece.count;
    // A shortcut for the usual case, whose test hardly changes within a tile.
    const bool dense = layout.run.step.arrays[p] == sizeof(T) &&
                       layout.jumps.bytes[p] == 0 &&
                       at.arrays[p] % alignof(Entries<T, kK>) == 0;
    if (dense && block * kK >= piece.skip && block < end / kK) {
      return AsPointer<Entries<T, kK>>(at.arrays[p])[block];
    }
    const uint32_t start = min(block, (end - 1) / kK) * kK;
    return LoadEntries<T, kK>(layout, at, p, start, start == 0 ? piece.skip : 0,
                              min(end - start, kK));
  }
};

template <typename Values>
struct Tried {
  Values values;
  uint32_t failed = 0;  // A bit for each slot, or any bit if kFailsRarely.
  bool has_bad_entry = false;
};

struct NoInputs {};

// How many blocks of `bytes` each make whole 16-byte stores; 0 if none do.
PHILOX_DEVICE_INLINE constexpr int BlocksForWideStore(size_t bytes) {
  if (bytes == 32) return 1;
  return 16 % bytes == 0 ? static_cast<int>(16 / bytes) : 0;
}

template <typename D>
struct FillerBase {
  using Value = typename D::Value;
  static constexpr int kK = kValuesPerBlock<D>;
  // The blocks that a lane makes and stores in one step.
  static constexpr int kPacketBlocks = BlocksForWideStore(kK * sizeof(Value));
  // Whether Try may fail, which leaves slots for Redo at the tile's end.
  static constexpr bool kDefers = kIsRetrying<D>;
  // If failures are rare, one bit covers a whole packet, which is cheaper to
  // track.
  static constexpr bool kFailsRarely = false;
  static constexpr bool kReadsArrays = false;
  static constexpr int kUnroll = BestUnroll<D>();
  static constexpr int kThreadBlocksPerSm =
      BestThreadBlocksPerSm<D>(/*with_arrays=*/false);

  // Every thread of the thread block calls this first.
  __device__ void SetUp() const {}

  __device__ NoInputs Read(const WarpTile& /*tile*/, uint32_t /*block*/) const {
    return {};
  }
};

// The first try of a retrying sampler, with a block's slots as its lanes.
template <typename D, typename S, int kK = kValuesPerBlock<D>>
__device__ __forceinline__ Tried<BlockValues<D>> TrySlots(
    const S& sampler, const Source& source) {
  FirstTryWordsOf<S, SlotIsa<kK>> w = {};
#pragma unroll
  for (int t = 0; t < KindOf<S>::kMaxWords; ++t) {
    if (t != 0 && t >= CountFirstTryWords(sampler)) break;
    const Block words = t == 0 ? source.words : source.Retry(t);
#pragma unroll
    for (int i = 0; i < kK; ++i) {
      w.words[t].raw[i] = SlotOf<WordOf<S>>(words, i);
    }
  }
  const auto trial = sampler.Attempt(w);
  Tried<BlockValues<D>> tried;
#pragma unroll
  for (int i = 0; i < kK; ++i) {
    tried.values[i] = ToValue<typename D::Value>(
        math::Exact<typename decltype(trial.value)::Element>(
            trial.value.raw[i]));
    if (!trial.accepted[i]) tried.failed |= 1u << i;
  }
  return tried;
}

// For scalar parameters.
template <typename D>
struct ScalarFiller : FillerBase<D> {
  SamplerOf<D> sampler;

  __device__ __forceinline__ auto Try(const Source& source,
                                      NoInputs /*none*/) const {
    if constexpr (kIsBitsSampler<SamplerOf<D>>) {
      // The block stays whole; otherwise nvcc splits it into bytes and rejoins
      // them.
      return Tried<Block>{source.words};
    } else if constexpr (kIsRetrying<D>) {
      return TrySlots<D>(sampler, source);
    } else {
      return Tried<BlockValues<D>>{SampleBlock<D>(sampler, source)};
    }
  }

  // kKnownToFail says that this very slot failed, and not just one near it.
  template <bool kKnownToFail>
  __device__ __forceinline__ auto Redo(const Source& source,
                                       const WarpTile& /*tile*/,
                                       uint32_t offset) const {
    const int slot = static_cast<int>(offset % kValuesPerBlock<D>);
    if constexpr (kKnownToFail && !KindOf<SamplerOf<D>>::kHasFastTry) {
      return RetryRejected<typename D::Value>(sampler, source.words,
                                              source.state.key, slot);
    } else {
      return SampleSlot<D>(sampler, source, slot);
    }
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_FILLERS_CUH_

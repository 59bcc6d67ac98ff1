// The tuned kernel, for long runs with unit stride and scalar parameters.
//
// A warp takes a piece in batches. Within a batch there is no bounds check, and
// only the lowest counter word changes. A batch that is whole and aligned goes
// straight to the output. Any other goes through shared memory, by the same
// instructions, and is then copied out with aligned stores.

#ifndef PHILOX_KERNELS_CUDA_RUN_KERNEL_CUH_
#define PHILOX_KERNELS_CUDA_RUN_KERNEL_CUH_

#include <cstdint>

#include "philox/distributions/bits.h"
#include "philox/kernels/cuda/counter_line.cuh"
#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/general_kernel.cuh"
#include "philox/kernels/fill_block.h"
#include "philox/sampler.h"

namespace philox::internal {

inline constexpr uint32_t kStageBytes = 4096;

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

// One lane's part of a batch.
template <typename D>
class Batch {
 public:
  using Value = typename D::Value;
  static constexpr int kK = kValuesPerBlock<D>;
  static constexpr int kChunkBlocks = ChunkBlocks(sizeof(BlockValues<D>));
  static constexpr int kChunkValues = kChunkBlocks * kK;
  static constexpr int kRoundBlocks = kWarpSize * kChunkBlocks;
  static constexpr int kRoundValues = kWarpSize * kChunkValues;
  using Chunk = Packet<Array<Value, kChunkValues>>;

  // Failed attempts wait, as bits of a mask, until the batch's end. A lane that
  // retried at once would stall its warp in almost every round.
  static constexpr bool kDefers = kKindOf<D> == SamplerKind::kRetrying;
  static constexpr int kBitsPerRound = kChunkValues < 4 ? kChunkValues : 4;
  static constexpr int kValuesPerBit = kChunkValues / kBitsPerRound;
  static constexpr int kMaxRounds =
      kDefers ? 32 / kBitsPerRound : kMaxRunRounds;
  static constexpr int kStageRounds = kStageBytes / kWarpSize / sizeof(Chunk);
  static constexpr int kUnroll =
      kDefers || kChunkBlocks > 2 ? 1 : 4 / kChunkBlocks;

  __device__ Batch(const SamplerOf<D>& sampler, const State& state,
                   uint64_t block, uint32_t lane)
      : sampler_(sampler),
        state_(state),
        block_(block),
        line_(ToBlock(state.counter + block), state.key),
        lane_(lane) {}

  __device__ uint32_t MaxBlocks() const {
    return line_.Length(kMaxRounds * kRoundBlocks);
  }

  __device__ __forceinline__ void Fill(uint32_t rounds, Chunk* first) const {
    auto* const to =
        AsPointer<Chunk>(Pinned(reinterpret_cast<uint64_t>(first + lane_)));
    uint32_t failed = 0;
#pragma unroll kUnroll
    for (uint32_t round = 0; round < rounds; ++round) {
      Chunk chunk;
      failed <<= kBitsPerRound;
#pragma unroll
      for (int b = 0; b < kChunkBlocks; ++b) {
        failed |= Sample(SourceAt(round, b), b * kK, chunk);
      }
      to[round * kWarpSize] = chunk;
    }
    if constexpr (kDefers) {
      for (; failed != 0; failed &= failed - 1) {
        const int bit = __ffs(static_cast<int>(failed)) - 1;
        const uint32_t round = rounds - 1 - bit / kBitsPerRound;
        Retry(round, bit % kBitsPerRound * kValuesPerBit,
              to[round * kWarpSize]);
      }
    }
  }

 private:
  __device__ __forceinline__ Source SourceAt(uint32_t round, int b) const {
    const uint32_t offset = (round * kWarpSize + lane_) * kChunkBlocks + b;
    return {line_.At(offset), state_, block_ + offset};
  }

  // Sets k values of `chunk` from `first` on. Returns the bits of any failures.
  __device__ __forceinline__ uint32_t Sample(const Source& source, int first,
                                             Chunk& chunk) const {
    uint32_t failed = 0;
    if constexpr (kIsRawBits<D>) {
      // Or nvcc takes the bytes apart and puts them together again.
      chunk = BitCast<Chunk>(source.words);
    } else if constexpr (kDefers) {
      Slots<D> slots(source);
#pragma unroll
      for (int slot = 0; slot < kK; ++slot) {
        const auto trial = sampler_.Attempt(slots.FirstAttempt(sampler_, slot));
        chunk.values[first + slot] = ToValue<Value>(trial.value);
        if (!trial.accepted) failed |= 1u << (first + slot) / kValuesPerBit;
      }
    } else {
      const BlockValues<D> values = SampleBlock<D>(sampler_, source);
#pragma unroll
      for (int slot = 0; slot < kK; ++slot) {
        chunk.values[first + slot] = values[slot];
      }
    }
    return failed;
  }

  // Where a bit stands for several values, any of them may have failed.
  __device__ __forceinline__ void Retry(uint32_t round, int first,
                                        Chunk& chunk) const {
    const Source source = SourceAt(round, first / kK);
    if constexpr (kValuesPerBit == 1) {
      chunk.values[first] =
          SettleRejected<Value>(sampler_, source.words, state_.key, first % kK);
    } else {
#pragma unroll 1
      for (int i = first; i < first + kValuesPerBit; ++i) {
        chunk.values[i] = SampleSlot<D>(sampler_, source, i % kK);
      }
    }
  }

  const SamplerOf<D>& sampler_;
  const State state_;
  const uint64_t block_;
  const CounterLine line_;
  const uint32_t lane_;
};

template <typename D>
__global__ void __launch_bounds__(kRunWarps* kWarpSize)
    RunKernel(const __grid_constant__ SamplerOf<D> sampler,
              const __grid_constant__ DeviceFill fill) {
  using B = Batch<D>;
  using Value = typename D::Value;
  __shared__ alignas(16) uint32_t stages[kRunWarps][kStageBytes / 4];
  const uint32_t lane = threadIdx.x % kWarpSize;
  // The shuffle tells the compiler that what follows is the same for all lanes.
  const uint32_t warp = __shfl_sync(~0u, threadIdx.x / kWarpSize, 0);
  const uint64_t item = uint64_t{blockIdx.x} * kRunWarps + warp;
  const Layout& layout = fill.layout;
  if (item >= layout.items) return;

  const Position at = fill.Locate(item, false);
  uint64_t index;
  const bool listed = layout.FindRun(at, index);
  Piece piece = layout.PieceOf(index, at.piece, B::kK, layout.piece_blocks);
  uint64_t out = at.out + piece.start * sizeof(Value);
  if (!listed) {
    return StoreInvalid<Value>(out, sizeof(Value), lane, piece.count,
                               kWarpSize);
  }
  const State state = fill.state.ForRow(at.row);

  while (piece.count != 0) {
    const B batch(sampler, state, piece.block, lane);
    const uint32_t blocks = batch.MaxBlocks();
    uint32_t count = min(piece.count, blocks * B::kK - piece.skip);
    const bool staged =
        piece.skip != 0 || out % 16 != 0 || count < B::kRoundValues;
    count = staged ? min(count, B::kStageRounds * B::kRoundValues - piece.skip)
                   : count - count % B::kRoundValues;
    const uint32_t slots = piece.skip + count;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void* const to = staged ? stages[warp] : reinterpret_cast<void*>(out);
    batch.Fill((slots + B::kRoundValues - 1) / B::kRoundValues,
               static_cast<typename B::Chunk*>(to));
    if (staged) {
      __syncwarp();
      CopyOut(stages[warp], piece.skip * sizeof(Value), count * sizeof(Value),
              out, lane);
      __syncwarp();
    }
    piece = {piece.block + slots / B::kK, 0, 0, piece.count - count};
    out += count * sizeof(Value);
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_RUN_KERNEL_CUH_

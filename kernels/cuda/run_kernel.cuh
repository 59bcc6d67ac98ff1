// The tuned kernel, for long runs with unit stride.
//
// A thread block takes a piece, so all that locates it is computed in uniform
// registers. Each warp takes its share in batches. Within a batch there is no
// bounds check, and only the lowest counter word changes. A batch that is whole
// and aligned goes straight to the output. Any other goes through shared
// memory, by the same instructions, and is then copied out with aligned stores.

#ifndef PHILOX_KERNELS_CUDA_RUN_KERNEL_CUH_
#define PHILOX_KERNELS_CUDA_RUN_KERNEL_CUH_

#include <cstdint>

#include "philox/kernels/cuda/counter_line.cuh"
#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/fillers.cuh"
#include "philox/kernels/cuda/general_kernel.cuh"
#include "philox/kernels/cuda/warp.cuh"

namespace philox::internal {

inline constexpr uint32_t kStageBytes = 8192;

// How a warp's work is cut, for the values of filler F.
template <typename F>
struct RunShape {
  using Value = typename F::Value;
  static constexpr int kChunkBlocks = ChunkBlocks(F::kK * sizeof(Value));
  static constexpr int kChunkValues = kChunkBlocks * F::kK;
  static constexpr int kRoundBlocks = kWarpSize * kChunkBlocks;
  static constexpr int kRoundValues = kWarpSize * kChunkValues;
  using Chunk = Packet<Array<Value, kChunkValues>>;

  // Failed attempts wait, as bits of a mask, until the batch's end. A lane that
  // retried at once would stall its warp in almost every round.
  static constexpr int kBitsPerRound = kChunkValues < 4 ? kChunkValues : 4;
  static constexpr int kValuesPerBit = kChunkValues / kBitsPerRound;
  static constexpr int kMaxRounds =
      F::kDefers ? 64 / kBitsPerRound : kMaxRunRounds;
  static constexpr int kStageRounds = kStageBytes / kWarpSize / sizeof(Chunk);
  static constexpr int kUnroll =
      kChunkBlocks < F::kUnroll ? F::kUnroll / kChunkBlocks : 1;
};

template <typename F>
__device__ __forceinline__ void FillBatch(const F& filler, const Batch& batch,
                                          const CounterLine& line,
                                          uint32_t rounds, void* destination) {
  using R = RunShape<F>;
  using Chunk = typename R::Chunk;
  const uint32_t lane = threadIdx.x % kWarpSize;
  Chunk* const chunks = static_cast<Chunk*>(destination);
  Chunk* const mine = AsPointer<Chunk>(Pinned(AddressOf(chunks + lane)));
  const auto source = [&](uint32_t block) {
    return Source{line.At(block), batch.state, batch.piece.block + block};
  };

  uint64_t failed = 0;
#pragma unroll R::kUnroll
  for (uint32_t round = 0; round < rounds; ++round) {
    Chunk chunk;
    uint32_t bits = 0;
#pragma unroll
    for (int b = 0; b < R::kChunkBlocks; ++b) {
      const uint32_t block = (round * kWarpSize + lane) * R::kChunkBlocks + b;
      const Source words = source(block);
      if constexpr (F::kRawBits) {
        // Or nvcc takes the bytes apart and puts them together again.
        chunk = BitCast<Chunk>(words.words);
      } else {
        filler.Try(words, batch, block,
                   [&](int slot, auto value, bool accepted) {
                     chunk.values[b * F::kK + slot] = value;
                     if (!accepted) {
                       bits |= 1u << (b * F::kK + slot) / R::kValuesPerBit;
                     }
                   });
      }
    }
    mine[round * kWarpSize] = chunk;
    failed = failed << R::kBitsPerRound | bits;
  }

  if constexpr (F::kDefers) {
    ShareOutBits(failed, lane, [&](uint32_t owner, int bit) {
      const uint32_t chunk =
          (rounds - 1 - bit / R::kBitsPerRound) * kWarpSize + owner;
      const int first = bit % R::kBitsPerRound * R::kValuesPerBit;
      const uint32_t block = chunk * R::kChunkBlocks + first / F::kK;
      const Source words = source(block);
#pragma unroll 1
      for (int i = first; i < first + R::kValuesPerBit; ++i) {
        chunks[chunk].values[i] = filler.template Redo<R::kValuesPerBit == 1>(
            words, batch, block, i % F::kK);
      }
    });
  }
}

template <typename F>
__global__ void __launch_bounds__(kMaxRunWarps* kWarpSize)
    RunKernel(const __grid_constant__ F filler,
              const __grid_constant__ DeviceFill fill) {
  using R = RunShape<F>;
  using Value = typename F::Value;
  extern __shared__ uint4 stages[];
  const uint32_t lane = threadIdx.x % kWarpSize;
  const uint32_t warp = threadIdx.x / kWarpSize;
  const Layout& layout = fill.layout;
  Position at = fill.Locate(blockIdx.x, F::kReadsArrays);
  const Piece piece =
      layout.Enter(at, F::kK, layout.piece_blocks, F::kReadsArrays);
  if (!piece.listed) {
    return StoreInvalid<Value>(at.out, sizeof(Value), threadIdx.x, piece.count,
                               blockDim.x);
  }
  const State state = fill.state.ForRow(at.row);
  filler.SetUp();

  // Slots are counted from the start of the piece's first block.
  const uint32_t share = fill.warp_blocks * F::kK;
  const uint32_t end = min((warp + 1) * share, piece.skip + piece.count);
  for (uint32_t slot = max(warp * share, piece.skip); slot < end;) {
    const uint32_t skip = slot % F::kK;
    const uint32_t element = slot - piece.skip;
    const uint64_t block = piece.block + slot / F::kK;
    const uint64_t out = at.out + element * sizeof(Value);
    const CounterLine line(ToBlock(state.counter + block), state.key);
    uint32_t count =
        min(end - slot,
            line.Length(R::kMaxRounds * R::kRoundBlocks) * F::kK - skip);
    const bool staged = skip != 0 || out % 16 != 0 || count < R::kRoundValues;
    count = staged ? min(count, R::kStageRounds * R::kRoundValues - skip)
                   : count - count % R::kRoundValues;

    Batch batch = {layout, state, at, {block, skip, count, true}};
    batch.at.Move(layout.run.step, element, F::kReadsArrays);
    uint4* const stage = stages + warp * (kStageBytes / sizeof(uint4));
    filler.Choose([&](const auto& chosen) {
      FillBatch(chosen, batch, line, (skip + count - 1) / R::kRoundValues + 1,
                staged ? stage : AsPointer<uint4>(out));
    });
    if (staged) {
      __syncwarp();
      CopyOut(&stage->x, skip * sizeof(Value), count * sizeof(Value), out,
              lane);
      __syncwarp();
    }
    slot += count;
  }
}

template <typename F>
void LaunchRuns(const F& filler, const DeviceFill& fill, unsigned grid,
                const Stream& stream) {
  const unsigned warps = fill.layout.piece_blocks / fill.warp_blocks;
  stream.Launch(RunKernel<F>, {grid, false, warps * kStageBytes},
                warps * kWarpSize, filler, fill);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_RUN_KERNEL_CUH_

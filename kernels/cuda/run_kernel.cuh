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
  using Inputs = decltype(Instance<F>().Read(Instance<Batch>(), 0));
  using Values = decltype(Instance<F>()
                              .Try(Instance<Source>(), Instance<Inputs>())
                              .values);
  using Chunk = Packet<Array<Values, kChunkBlocks>>;

  // Failed attempts wait, as bits of a mask, until the batch's end. A lane that
  // retried at once would stall its warp in almost every round.
  static constexpr int kValuesPerBit = F::kFailsRarely     ? kChunkValues
                                       : kChunkValues <= 4 ? 1
                                                           : F::kK;
  static constexpr int kBitsPerRound = kChunkValues / kValuesPerBit;
  using Failures = Conditional<kBitsPerRound == 1, uint64_t, Bits128>;
  static constexpr int kMaxRounds =
      F::kDefers ? 8 * sizeof(Failures) / kBitsPerRound : kMaxRunRounds;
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
  Chunk* mine = AsPointer<Chunk>(Pinned(AddressOf(chunks + lane)));
  const auto source = [&](uint32_t block, uint64_t product) {
    return Source{line.From(product), batch.state, batch.piece.block + block};
  };

  const auto block_of = [&](uint32_t round, int b) {
    return (round * kWarpSize + lane) * R::kChunkBlocks + b;
  };
  const auto read = [&](uint32_t round) {
    return EachSlot<R::kChunkBlocks>(
        [&](int b) { return filler.Read(batch, block_of(round, b)); });
  };

  typename R::Failures failed = 0;
  auto next = read(0);
  uint64_t product = line.ProductAt(lane * R::kChunkBlocks);
#pragma unroll R::kUnroll
  for (uint32_t round = 0; round < rounds; ++round) {
    const auto inputs = next;
    next = read(round + 1);
    Chunk chunk;
    uint32_t bits = 0;
#pragma unroll
    for (int b = 0; b < R::kChunkBlocks; ++b) {
      const auto tried = filler.Try(
          source(block_of(round, b), product + b * CounterLine::kStep),
          inputs[b]);
      chunk.values[b] = tried.values;
      if constexpr (F::kFailsRarely) {
        bits |= tried.failed;
      } else {
        bits |= (R::kValuesPerBit == 1 ? tried.failed : min(tried.failed, 1u))
                << b * F::kK / R::kValuesPerBit;
      }
    }
    // Unrolled, an index costs nothing. Rolled, it costs a wide multiply.
    if constexpr (R::kUnroll > 1) {
      mine[round * kWarpSize] = chunk;
    } else {
      *mine = chunk;
      mine += kWarpSize;
    }
    product += R::kRoundBlocks * CounterLine::kStep;
    failed =
        failed << R::kBitsPerRound | (F::kFailsRarely ? min(bits, 1u) : bits);
  }

  if constexpr (F::kDefers) {
    ShareOutBits<R::kValuesPerBit>(
        failed, lane, [&](uint32_t owner, int bit, uint32_t part) {
          const uint32_t chunk =
              (rounds - 1 - bit / R::kBitsPerRound) * kWarpSize + owner;
          const uint32_t slot = chunk * R::kChunkValues +
                                bit % R::kBitsPerRound * R::kValuesPerBit +
                                part;
          if (!batch.Holds(slot)) return;
          const uint32_t block = slot / F::kK;
          static_cast<typename F::Value*>(destination)[slot] =
              filler.template Redo<R::kValuesPerBit == 1>(
                  source(block, line.ProductAt(block)), batch, slot);
        });
  }
}

// Fills `left`, whose blocks are on one line, batch by batch.
template <typename F>
__device__ __forceinline__ void FillLine(const F& filler, Batch left,
                                         CounterLine line, uint4* stage) {
  using R = RunShape<F>;
  constexpr uint32_t kSize = sizeof(typename F::Value);
  const uint32_t lane = threadIdx.x % kWarpSize;
  while (true) {
    Batch batch = left;
    const uint32_t skip = left.piece.skip;
    uint32_t slots =
        min(skip + left.piece.count, R::kMaxRounds * R::kRoundValues);
    // A lane's two stores would each fill only half of a 32-byte sector.
    const bool staged = sizeof(typename R::Chunk) > 16 || skip != 0 ||
                        left.at.out % 16 != 0 || slots < R::kRoundValues;
    slots = staged ? min(slots, R::kStageRounds * R::kRoundValues)
                   : slots - slots % R::kRoundValues;
    batch.piece.count = slots - skip;
    FillBatch(filler, batch, line, (slots - 1) / R::kRoundValues + 1,
              staged ? stage : AsPointer<uint4>(left.at.out));
    if (staged) {
      __syncwarp();
      CopyOut<kSize>(&stage->x, skip * kSize, batch.piece.count * kSize,
                     left.at.out + skip * kSize, lane);
      __syncwarp();
    }
    if (batch.piece.count == left.piece.count) return;
    left.piece = {left.piece.block + slots / F::kK, 0,
                  left.piece.count - batch.piece.count, true};
    left.at.Move(left.layout.run.step, slots, F::kReadsArrays);
    line.Advance(slots / F::kK);
  }
}

template <typename F>
__global__ void __launch_bounds__(kMaxRunWarps* kWarpSize, F::kResidents)
    RunKernel(const __grid_constant__ F filler,
              const __grid_constant__ DeviceFill fill) {
  using Value = typename F::Value;
  extern __shared__ uint4 stages[];
  const uint32_t warp = threadIdx.x / kWarpSize;
  const Layout& layout = fill.layout;
  Position at = fill.Locate(blockIdx.x, F::kReadsArrays);
  AwaitTurn();
  const Piece piece =
      layout.Enter(at, F::kK, layout.piece_blocks, F::kReadsArrays);
  if (!piece.listed) {
    if (threadIdx.x == 0) layout.report.Send();
    return StoreInvalid<Value>(at.out, sizeof(Value), threadIdx.x, piece.count,
                               blockDim.x);
  }
  const State state = fill.state.ForRow(at.row);
  filler.SetUp();

  // Slots are counted from the start of the piece's first block.
  at.Move(layout.run.step, uint64_t{0} - piece.skip, F::kReadsArrays);
  const uint32_t share = fill.warp_blocks * F::kK;
  const uint32_t end = min((warp + 1) * share, piece.skip + piece.count);
  for (uint32_t slot = max(warp * share, piece.skip); slot < end;) {
    const uint32_t skip = slot % F::kK;
    const uint64_t block = piece.block + slot / F::kK;
    const CounterLine line(ToBlock(state.counter + block), state.key);
    const uint32_t count =
        min(end - slot, line.Length(fill.warp_blocks) * F::kK - skip);
    Batch all = {layout, state, at, {block, skip, count, true}};
    all.at.Move(layout.run.step, slot - skip, F::kReadsArrays);
    FillLine(filler, all, line, stages + warp * (kStageBytes / sizeof(uint4)));
    slot += count;
  }
}

template <typename F>
void LaunchRuns(const F& filler, const DeviceFill& fill, Grid grid,
                const Stream& stream) {
  const unsigned warps = fill.layout.piece_blocks / fill.warp_blocks;
  grid.shared_bytes = warps * kStageBytes;
  stream.Launch(RunKernel<F>, grid, warps * kWarpSize, filler, fill);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_RUN_KERNEL_CUH_

// The tuned kernel, for long runs whose outputs lie side by side.
//
// A thread block takes a piece, and each of its warps a share of that. A warp
// fills its share tile by tile, and a tile step by step: in a step, each lane
// makes one packet of blocks and stores it. Within a tile there is no bounds
// check, and only the lowest counter word changes.
//
// A tile that is whole and aligned goes straight to the output, unless its
// packets have 32 bytes. Any other goes to shared memory, by the same
// instructions, and is then copied out.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_RUN_KERNEL_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_RUN_KERNEL_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/consecutive_philox.cuh"
#include "philox/kernels/cuda/internal/fill_launch.h"
#include "philox/kernels/cuda/internal/fillers.cuh"
#include "philox/kernels/cuda/internal/memory.cuh"
#include "philox/kernels/cuda/internal/warp.cuh"

namespace philox::internal {

// The sizes that follow from filler F.
template <typename F>
struct TileSizes {
  static constexpr int kPacketValues = F::kPacketBlocks * F::kK;
  static constexpr int kStepBlocks = kWarpSize * F::kPacketBlocks;
  static constexpr int kStepValues = kWarpSize * kPacketValues;
  using Inputs = decltype(Instance<F>().Read(Instance<WarpTile>(), 0));
  using Values = decltype(Instance<F>()
                              .Try(Instance<Source>(), Instance<Inputs>())
                              .values);
  using LanePacket = Packet<Array<Values, F::kPacketBlocks>>;

  // A lane that retried a slot at once would stall its warp in almost every
  // step. So it notes failures as bits, and the warp redoes them together at
  // the tile's end. A bit stands for a slot, a block or a packet, and the
  // number of bits limits a tile's steps.
  static constexpr int kValuesPerBit = F::kFailsRarely      ? kPacketValues
                                       : kPacketValues <= 4 ? 1
                                                            : F::kK;
  static constexpr int kBitsPerStep = kPacketValues / kValuesPerBit;
  using Failures = Conditional<kBitsPerStep == 1, uint64_t, Bits128>;
  static constexpr int kMaxSteps =
      F::kDefers ? 8 * sizeof(Failures) / kBitsPerStep : kMaxTileSteps;

  // The bits for the failed slots of block `b` of a packet. If there is one bit
  // for the packet, the caller reduces them to that.
  __device__ __forceinline__ static uint32_t FailureBits(uint32_t failed,
                                                         int b) {
    if constexpr (F::kFailsRarely) {
      return failed;
    } else if constexpr (kValuesPerBit == 1) {
      return failed << (b * F::kK);
    } else {
      return min(failed, 1u) << b;
    }
  }

  static constexpr int kStagedSteps =
      kStagingBytes / kWarpSize / sizeof(LanePacket);
  static constexpr int kUnrolledSteps =
      F::kPacketBlocks < F::kUnroll ? F::kUnroll / F::kPacketBlocks : 1;
};

// Writes `steps` whole steps to `destination`.
template <typename F>
__device__ __forceinline__ void FillTile(const F& filler, const WarpTile& tile,
                                         const ConsecutivePhilox& philox,
                                         uint32_t steps, void* destination) {
  using Sizes = TileSizes<F>;
  using LanePacket = typename Sizes::LanePacket;
  const uint32_t lane = threadIdx.x % kWarpSize;
  LanePacket* mine = AsPointer<LanePacket>(
      KeepInRegister(AddressOf(static_cast<LanePacket*>(destination) + lane)));
  const auto source = [&](uint32_t block, uint64_t product) {
    return Source{philox.From(product), tile.state, tile.piece.block + block};
  };
  const auto block_of = [&](uint32_t step, int b) {
    return (step * kWarpSize + lane) * F::kPacketBlocks + b;
  };
  const auto read = [&](uint32_t step) {
    return EachSlot<F::kPacketBlocks>(
        [&](int b) { return filler.Read(tile, block_of(step, b)); });
  };

  typename Sizes::Failures failed = 0;  // The last step has the lowest bits.
  bool has_bad_entry = false;
  auto next = read(0);
  uint64_t product = philox.ProductAt(lane * F::kPacketBlocks);
#pragma unroll Sizes::kUnrolledSteps
  for (uint32_t step = 0; step < steps; ++step) {
    const auto inputs = next;
    if (F::kReadsArrays && step + 1 < steps) next = read(step + 1);
    LanePacket packet;
    uint32_t bits = 0;
#pragma unroll
    for (int b = 0; b < F::kPacketBlocks; ++b) {
      const auto tried =
          filler.Try(source(block_of(step, b),
                            product + b * ConsecutivePhilox::kProductPerBlock),
                     inputs[b]);
      packet.values[b] = tried.values;
      has_bad_entry |= tried.has_bad_entry;
      bits |= Sizes::FailureBits(tried.failed, b);
    }
    // In an unrolled loop the offset is a constant. Otherwise indexing would
    // cost a 64-bit multiply, so the pointer moves.
    if constexpr (Sizes::kUnrolledSteps > 1) {
      mine[step * kWarpSize] = packet;
    } else {
      *mine = packet;
      mine += kWarpSize;
    }
    product += Sizes::kStepBlocks * ConsecutivePhilox::kProductPerBlock;
    failed = failed << Sizes::kBitsPerStep |
             (F::kFailsRarely ? min(bits, 1u) : bits);
  }
  if (has_bad_entry) tile.layout.report.Send();

  if constexpr (F::kDefers) {
    ShareOutBits<Sizes::kValuesPerBit>(
        failed, lane, [&](uint32_t owner, int bit, uint32_t part) {
          const uint32_t step = steps - 1 - bit / Sizes::kBitsPerStep;
          const uint32_t offset =
              (step * kWarpSize + owner) * Sizes::kPacketValues +
              bit % Sizes::kBitsPerStep * Sizes::kValuesPerBit + part;
          if (!tile.Holds(offset)) return;
          const uint32_t block = offset / F::kK;
          static_cast<typename F::Value*>(destination)[offset] =
              filler.template Redo</*kKnownToFail=*/Sizes::kValuesPerBit == 1>(
                  source(block, philox.ProductAt(block)), tile, offset);
        });
  }
}

// Cuts `remaining` into tiles and fills them. Its lowest counter word does not
// wrap.
template <typename F>
__device__ __forceinline__ void FillTiles(const F& filler, WarpTile remaining,
                                          ConsecutivePhilox philox,
                                          uint4* staging) {
  using Sizes = TileSizes<F>;
  constexpr uint32_t kSize = sizeof(typename F::Value);
  const uint32_t lane = threadIdx.x % kWarpSize;
  while (true) {
    WarpTile tile = remaining;
    const uint32_t skip = remaining.piece.skip;
    uint32_t slots = min(skip + remaining.piece.count,
                         Sizes::kMaxSteps * Sizes::kStepValues);
    // A packet of 32 bytes is staged too. It takes two stores, and across the
    // warp each would fill only half of every 32-byte sector of memory.
    const bool staged = sizeof(typename Sizes::LanePacket) > 16 || skip != 0 ||
                        remaining.at.out % 16 != 0 ||
                        slots < Sizes::kStepValues;
    slots = staged ? min(slots, Sizes::kStagedSteps * Sizes::kStepValues)
                   : slots - slots % Sizes::kStepValues;
    tile.piece.count = slots - skip;
    FillTile(filler, tile, philox, (slots - 1) / Sizes::kStepValues + 1,
             staged ? staging : AsPointer<uint4>(remaining.at.out));
    if (staged) {
      __syncwarp();
      CopyOut<kSize>(&staging->x, skip * kSize, tile.piece.count * kSize,
                     remaining.at.out + skip * kSize, lane);
      __syncwarp();
    }
    if (tile.piece.count == remaining.piece.count) return;
    remaining.piece = {remaining.piece.block + slots / F::kK, 0,
                       remaining.piece.count - tile.piece.count, true};
    remaining.at.Move(remaining.layout.run.step, slots, F::kReadsArrays);
    philox.Advance(slots / F::kK);
  }
}

template <typename F>
__global__ void __launch_bounds__(kMaxRunWarps* kWarpSize,
                                  F::kThreadBlocksPerSm)
    RunKernel(const __grid_constant__ F filler,
              const __grid_constant__ DeviceFill fill) {
  extern __shared__ uint4 staging[];
  const uint32_t warp = threadIdx.x / kWarpSize;
  const Layout& layout = fill.layout;
  // This depends only on blockIdx, so the compiler keeps it in uniform
  // registers.
  FillPosition at = layout.Locate(blockIdx.x, F::kReadsArrays);
  WaitForPreviousKernel();
  const Piece piece =
      layout.Enter(at, F::kK, layout.piece_blocks, F::kReadsArrays);
  if (!piece.in_range) {
    return StoreMarkers<typename F::Value>(layout, at.out, threadIdx.x,
                                           piece.count, blockDim.x);
  }
  const State state = fill.state.ForRow(at.entry);
  filler.SetUp();

  // Offsets count slots from the start of the piece's first block, so `at`
  // moves back to there. The loop turns a second time only where the lowest
  // counter word wraps.
  at.Move(layout.run.step, uint64_t{0} - piece.skip, F::kReadsArrays);
  const uint32_t share = fill.warp_blocks * F::kK;
  const uint32_t end = min((warp + 1) * share, piece.skip + piece.count);
  for (uint32_t offset = max(warp * share, piece.skip); offset < end;) {
    const uint32_t skip = offset % F::kK;
    const uint64_t block = piece.block + offset / F::kK;
    const ConsecutivePhilox philox(ToBlock(state.counter + block), state.key);
    const uint32_t count = min(
        end - offset, philox.CountBeforeWrap(fill.warp_blocks) * F::kK - skip);
    WarpTile stretch = {layout, state, at, {block, skip, count, true}};
    stretch.at.Move(layout.run.step, offset - skip, F::kReadsArrays);
    FillTiles(filler, stretch, philox,
              staging + warp * (kStagingBytes / sizeof(uint4)));
    offset += count;
  }
}

template <typename F>
void LaunchRuns(const F& filler, const DeviceFill& fill, Grid grid,
                const Launcher& on) {
  const unsigned warps = fill.layout.piece_blocks / fill.warp_blocks;
  grid.shared_bytes = warps * kStagingBytes;
  on.Launch(RunKernel<F>, grid, warps * kWarpSize, filler, fill);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_RUN_KERNEL_CUH_

// Every number that was chosen for speed on the CPU. None changes a value.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_TUNING_H_
#define PHILOX_KERNELS_CPU_INTERNAL_TUNING_H_

#include <cstddef>
#include <cstdint>

namespace philox::internal {

// A tile's words take 8 KiB, which leaves room in the L1 cache for its values.
inline constexpr uint32_t kTileBlocks = 512;

// A pass takes a multiple of this many blocks, so that it needs no tail loop.
inline constexpr uint32_t kTileAlignment = 32;

// The most short pieces that share one tile.
inline constexpr uint32_t kMostPiecesInTile = 64;

// Where neighbours in memory are in different runs, as in a transpose, short
// pieces keep the cache lines of one item alive for the next.
inline constexpr uint32_t kTransposedPieceBlocks = 8;

// An output this large would only push everything else out of the cache, so it
// is written with non-temporal stores.
inline constexpr uint64_t kUncachedBytes = uint64_t{32} << 20;

// Failed slots are retried this many at a time.
inline constexpr size_t kRetriedSlots = 256;

// Entries of each array that are checked in one go, from the L1 cache.
inline constexpr uint32_t kCheckedEntries = 1024;

// A thread takes some 10 microseconds to wake; this many blocks take 25.
inline constexpr uint64_t kBlocksPerThread = 1 << 14;

// So many draws from one row of a categorical repay the building of a table.
inline constexpr uint64_t kLeastDrawsForTable = 512;

// Registers that hold one Lanes value. Their instructions are independent, and
// so hide each other's latency. AVX2 has half as many registers as the others.
constexpr int RegistersPerValue(bool avx2) { return avx2 ? 2 : 4; }

// A sampler of more bytes than this gets one register for each value, if it has
// a lane for each entry.
inline constexpr size_t kLargestSamplerInRegisters = 128;

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_TUNING_H_

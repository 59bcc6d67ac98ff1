// The passes of a CPU fill. Each works on a tile, which stays in the L1 cache:
// Philox makes words, a sampler makes values, and a copy places them. They meet
// through function pointers, so none is compiled once for each other.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_TILE_H_
#define PHILOX_KERNELS_CPU_INTERNAL_TILE_H_

#include <cstddef>
#include <cstdint>

#include "philox/block.h"
#include "philox/kernels/cpu/internal/tuning.h"
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/registry/schema.h"
#include "philox/state.h"

namespace philox::internal {

// The most bytes that a registered distribution's values, or the entries of one
// parameter, take for a block. The first parameter's may take twice as many.
inline constexpr size_t kMaxBytesPerBlock = 32;

// No vector has more lanes.
inline constexpr size_t kMostLanes = 64;

constexpr uint32_t AlignTile(uint32_t blocks) {
  return (blocks + kTileAlignment - 1) / kTileAlignment * kTileAlignment;
}

// Sets `block` to ToBlock(value), with two 64-bit stores instead of four of 32.
inline void StoreAsBlock(Uint128 value, Block& block) {
  block = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? BitCast<Block>(value)
                                                    : ToBlock(value);
}

// The key of each block of a tile. Entries are as wide as blocks, so that the
// same shuffles bring both into lanes.
struct TileKeys {
  uint64_t shared;
  const Block* each = nullptr;  // If set, the key is in words 0 and 1.

  uint64_t operator[](size_t i) const {
    return each == nullptr ? shared : Join(each[i][0], each[i][1]);
  }
};

// The passes that do not depend on the distribution, for one instruction set.
struct Passes {
  // Blocks 0, 1, ... of `state`, whose lowest counter word must not wrap. As
  // many bytes at `next` are fetched meanwhile, for the pass that writes them.
  void (*consecutive)(const State& state, uint32_t blocks, void* out,
                      const char* next);
  // Block i is Philox of counters[i] under keys[i] + t. It may be in place.
  void (*gathered)(const Block* counters, const TileKeys& keys, uint64_t t,
                   uint32_t blocks, Block* out);
  // A copy with non-temporal stores, and the fence that must follow the last.
  void (*copy_uncached)(const char* from, size_t bytes, char* to);
  void (*fence)();
};

// Null if `set` is not compiled in, or this CPU lacks it.
const Passes* SimdPasses(cpu::InstructionSet set);

// A call's options, once they are checked and their defaults are filled in.
struct CpuCall {
  cpu::InstructionSet set;
  const Passes& passes;
  int threads;
  bool refuses_bad_entries;

  static CpuCall For(const cpu::Options& options);
};

struct Tile {
  const Block* words;
  uint32_t blocks;  // A multiple of kTileAlignment.
  TileKeys keys;
  const Passes& passes;

  // Writes retry block `t` of each block.
  void Retry(uint64_t t, Block* out) const {
    passes.gathered(words, keys, t, blocks, out);
  }
};

// Turns a tile's words into values. `out` is aligned to a value.
using TileSampler = void (*)(const void* sampler, const Tile& tile, void* out);

// The TileSampler for raw bits. A fill that sees it lets Philox write straight
// to the output.
void CopyWords(const void* sampler, const Tile& tile, void* out);

// What a TileSampler for parameter arrays takes in place of a sampler.
struct TileEntries {
  const void* scalars;
  // An entry for each slot, all of them valid; null for a scalar.
  const void* arrays[kMaxParameters];
};

// Whether the first `count` entries are all valid. It reads whole vectors.
using EntryCheck = bool (*)(const TileEntries& entries, size_t count);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_TILE_H_

// The passes of a CPU fill. Each works on a tile that stays in the L1 cache:
// Philox makes words, a transform makes values, and a scatter places them.
// They meet through function pointers, so none is compiled once for each other.

#ifndef PHILOX_KERNELS_CPU_TILE_H_
#define PHILOX_KERNELS_CPU_TILE_H_

#include <cstddef>
#include <cstdint>

#include "philox/block.h"
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/descriptor.h"
#include "philox/state.h"

namespace philox::internal {

inline constexpr uint32_t kTileBlocks = 512;
// Passes take a multiple of this many blocks, so that they need no tail loop.
inline constexpr uint32_t kGranuleBlocks = 32;
// The most bytes that a listed distribution's values, or one of its parameters,
// take for one block.
inline constexpr size_t kMaxBytesPerBlock = 32;

constexpr uint32_t RoundUpToGranule(uint32_t blocks) {
  return (blocks + kGranuleBlocks - 1) / kGranuleBlocks * kGranuleBlocks;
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

// Turns `blocks` blocks into values. `out` is aligned to a value.
using Transform = void (*)(const void* sampler, const Block* words,
                           const TileKeys& keys, uint32_t blocks, void* out);

// What a transform of parameter arrays takes in place of a sampler.
struct TileParameters {
  const void* distribution;
  // An entry for each slot; null for a scalar.
  const void* arrays[kMaxParameters];
};

// Whether the first `count` entries are all valid. `count` is a multiple of
// kMostLanes.
using EntryCheck = bool (*)(const TileParameters& tile, size_t count);
inline constexpr size_t kMostLanes = 64;

struct OpLoops;

// The code for one instruction set.
struct Passes {
  // Blocks 0, 1, ... of `state`, whose lowest counter word must not wrap. As
  // many bytes at `next` are fetched meanwhile, for the pass that writes them.
  void (*consecutive)(const State& state, uint32_t blocks, void* out,
                      const char* next);
  // Block i is Philox of counters[i] under keys[i] + t. It may be in place.
  void (*gathered)(const Block* counters, const TileKeys& keys, uint64_t t,
                   uint32_t blocks, Block* out);
  // A copy that bypasses the cache, and the fence that must follow the last.
  void (*stream)(const char* from, size_t bytes, char* to);
  void (*finish_streaming)();
  // For a place in the catalog; null if that type has only scalar code.
  Transform (*transform)(int catalog_index);
  // The same with TileParameters, for a place in ArrayDistributions.
  Transform (*array_transform)(int index);
  // For a place in CheckedTypes; null if there is only scalar code.
  EntryCheck (*entry_check)(int index);
  const OpLoops* ops;
};

// The transform of raw bits, which lets Philox write straight to the output.
void CopyWords(const void* sampler, const Block* words, const TileKeys& keys,
               uint32_t blocks, void* out);

// Null if `set` is not compiled in, or this CPU lacks it.
const Passes* SimdPasses(cpu::InstructionSet set);

// Refuses options that are not valid.
const Passes& PassesFor(const cpu::Options& options);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_TILE_H_

// What the host hands to a fill kernel, and the shapes of the kernels.

#ifndef PHILOX_KERNELS_CUDA_DEVICE_FILL_H_
#define PHILOX_KERNELS_CUDA_DEVICE_FILL_H_

#include <cstddef>
#include <cstdint>

#include "philox/block.h"
#include "philox/kernels/cuda/stream.h"
#include "philox/kernels/layout.h"
#include "philox/kernels/state_input.h"
#include "philox/portability.h"

namespace philox::internal {

inline constexpr int kWarpSize = 32;

// The general kernel gives each thread one block at a time.
inline constexpr int kGeneralThreads = 256;
// Threads take up to this many blocks each, if that saves a launch.
inline constexpr uint64_t kLoneBlockWork = 2;

// The run kernel shares a piece among warps, and gives each lane a chunk in
// each round: enough whole blocks for at least one 16-byte store.
inline constexpr int kMaxRunWarps = 4;
inline constexpr int kMaxRunRounds = 64;

// 0 if the run kernel cannot serve such blocks.
PHILOX_DEVICE_INLINE constexpr int ChunkBlocks(size_t bytes_per_block) {
  if (bytes_per_block == 32) return 1;
  return 16 % bytes_per_block == 0 ? static_cast<int>(16 / bytes_per_block) : 0;
}

// Division by a constant, for numerators below 2^31 (Granlund and Montgomery,
// 1994).
struct Divisor {
  uint32_t multiplier;
  uint32_t shift;

  static Divisor Of(uint64_t divisor) {
    if (divisor > uint64_t{1} << 31) return {0, 0};
    uint32_t shift = 0;
    while (uint64_t{1} << shift < divisor) ++shift;
    return {Low(((uint64_t{1} << (31 + shift)) + divisor - 1) / divisor),
            shift};
  }

  PHILOX_FORCE_INLINE uint32_t Divide(uint32_t n) const {
    return MulWide(2 * n, multiplier).high >> shift;
  }
};

struct DeviceFill {
  StateInput state;  // If it says to advance, the grid is one thread block.
  Uint128 blocks;
  Array<Divisor, kMaxRank + 1> divisors;  // By the extent of each axis.
  Axis loop;  // A thread of the general kernel steps until lap reaches extent.
  Layout layout;
  uint32_t warp_blocks = 0;  // The share of a warp of the run kernel.

  void SetDivisors() {
    for (int d = 0; d < layout.rank; ++d) {
      divisors[d] = Divisor::Of(layout.axes[d].extent);
    }
  }

  // `Item` is uint32_t for the number of a thread block, which is below 2^31.
  template <typename Item>
  PHILOX_FORCE_INLINE Position Locate(Item item, bool with_parameters) const {
    Position at = layout.origin;
    PHILOX_NO_UNROLL
    for (int d = 0; d < layout.rank; ++d) {
      const Axis& axis = layout.axes[d];
      if (sizeof(Item) == 4 || item >> 31 == 0) {
        const uint32_t rest = divisors[d].Divide(Low(item));
        at.Move(axis.step, Low(item) - rest * Low(axis.extent),
                with_parameters);
        item = rest;
      } else {
        at.Move(axis.step, item % axis.extent, with_parameters);
        item = static_cast<Item>(item / axis.extent);
      }
    }
    return at;
  }
};

// Thread blocks of the flat kernel that any multiprocessor can hold.
inline constexpr int kFlatResidents = 2;

// The flat kernel serves small, contiguous outputs, where the launch is most of
// the cost. So its argument is short, and it advances the state itself.
struct FlatFill {
  State value;  // Used if `words` is null.
  StateWords words;
  Uint128 advance;  // If not 0, the grid is one thread block or one cluster.
  uint64_t out;
  Piece piece;
};

enum class FillKernel { kGeneral, kRuns };

// A launch's geometry, which never changes a value.
struct Geometry {
  FillKernel kernel;  // kRuns applies only to layouts that it can serve.
  unsigned work;      // Rounds for a warp, or blocks for a thread.
};

// Launches the general kernel or the run kernel of one distribution.
using Launcher = void (*)(const void* distribution, const DeviceFill& fill,
                          FillKernel kernel, const Grid& grid,
                          const Stream& stream);

// Which input arrays a run kernel takes.
enum class ArraysInRuns { kNone, kOtherThanOutput, kAny };

struct Launchers {
  Launcher fill;
  ArraysInRuns arrays = ArraysInRuns::kNone;
  // Rounds for each warp of a large fill. Where memory is the limit, few keep
  // the writes close together; elsewhere many spread the cost of setting up.
  unsigned best_rounds = 32;
  // Only the catalog has these.
  void (*flat)(const void* distribution, const FlatFill& fill, const Grid& grid,
               const Stream& stream) = nullptr;
};

// The catalog's kernels are compiled in this many parts, in parallel. Part p
// has the types whose place in the catalog is p modulo this.
inline constexpr int kCatalogParts = 8;
template <int kPart>
Launchers ListedLaunchers(int catalog_index);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_DEVICE_FILL_H_

// What the host hands to a fill kernel, and the shapes of the two kernels.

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

// The run kernel gives each warp one piece, and each lane a chunk of it in each
// round: enough whole blocks for at least one 16-byte store.
inline constexpr int kRunWarps = 4;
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

  void SetDivisors() {
    for (int d = 0; d < layout.rank; ++d) {
      divisors[d] = Divisor::Of(layout.axes[d].extent);
    }
  }

  PHILOX_FORCE_INLINE Position Locate(uint64_t item,
                                      bool with_parameters) const {
    Position at = layout.origin;
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
    for (int d = 0; d < layout.rank; ++d) {
      const Axis& axis = layout.axes[d];
      if (item >> 31 == 0) {
        const uint32_t rest = divisors[d].Divide(Low(item));
        at.Move(axis.step, Low(item) - rest * Low(axis.extent),
                with_parameters);
        item = rest;
      } else {
        at.Move(axis.step, item % axis.extent, with_parameters);
        item /= axis.extent;
      }
    }
    return at;
  }
};

enum class FillKernel { kGeneral, kRuns };

// A launch's geometry, which never changes a value.
struct Geometry {
  FillKernel kernel;  // kRuns applies only to layouts that it can serve.
  unsigned work;      // Rounds for a warp, or blocks for a thread.
};

// Launches one distribution's kernel.
using Launcher = void (*)(const void* distribution, const DeviceFill& fill,
                          FillKernel kernel, unsigned grid,
                          const Stream& stream);

// The catalog's kernels are compiled in this many parts, in parallel. Part p
// has the types whose place in the catalog is p modulo this.
inline constexpr int kCatalogParts = 8;
template <int kPart>
Launcher ListedLauncher(int catalog_index);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_DEVICE_FILL_H_

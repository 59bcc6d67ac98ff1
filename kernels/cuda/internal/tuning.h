// Every number that was chosen for speed on a GPU, by timing an H100. None
// changes a value. docs/architecture.md explains the units.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_TUNING_H_
#define PHILOX_KERNELS_CUDA_INTERNAL_TUNING_H_

#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/registry/prepared.h"

// Only declared, so that editing one of these does not rebuild every kernel.
namespace philox {
template <typename T>
struct UniformPositive;
namespace variates {
struct Uniform;
}  // namespace variates
namespace internal {
template <typename X, int kMaxWords, bool kLazy>
struct IntegerSampler;
}  // namespace internal
}  // namespace philox

namespace philox::internal {

inline constexpr int kWarpSize = 32;
// Enough warps to keep a large GPU busy.
inline constexpr uint64_t kBusyWarps = 4096;

// The flat kernel.

// Past this many blocks, the launch of a second kernel hides behind the first.
inline constexpr uint64_t kMaxFlatBlocks = 1 << 19;
// Thread blocks that each multiprocessor must have registers for.
inline constexpr int kFlatThreadBlocksPerSm = 2;
// A thread takes up to this many blocks if that lets one thread block or
// cluster do the whole fill, and so advance the state without a second launch.
inline constexpr uint64_t kBlocksToSaveLaunch = 2;
// The largest cluster that every GPU with clusters allows.
inline constexpr unsigned kPortableCluster = 8;

// The general kernel.

inline constexpr int kGeneralThreads = 256;
inline constexpr uint64_t kMaxGeneralBlocks = 16;  // For each thread.
// This many threads write one cache line, with 16-byte stores.
inline constexpr uint64_t kCoalescedThreads = 8;

// Thread blocks that a multiprocessor must hold, which limits each thread's
// registers. Short rows wait on loads, so the simplest samplers ask for more.
template <typename D>
__host__ __device__ constexpr int BestGeneralThreadBlocksPerSm() {
  return kIsDirect<D> && sizeof(typename D::Value) == 4 ? 5 : 3;
}

// The run kernel.

inline constexpr int kMaxRunWarps = 4;  // In a thread block.
inline constexpr int kMaxTileSteps = 64;
// A shorter run would cost more to set up than the general kernel takes.
inline constexpr uint64_t kMinRunSteps = 4;
// Each warp's shared memory, for tiles that cannot go straight to the output.
inline constexpr uint32_t kStagingBytes = 8192;
inline constexpr uint64_t kRunWarpsPerSm = 24;  // As its shared memory allows.
// With this many waves of warps or fewer, an idle end of the last one shows.
inline constexpr uint64_t kFewWaves = 3;

template <typename S>
inline constexpr bool kIsIntegerSampler = false;
template <typename X, int kMaxWords, bool kLazy>
inline constexpr bool kIsIntegerSampler<IntegerSampler<X, kMaxWords, kLazy>> =
    true;

// Steps for each warp of a large fill. Where memory is the limit, few keep the
// writes close together; elsewhere many spread the cost of setting up.
template <typename D>
constexpr unsigned BestSteps() {
  using S = SamplerOf<D>;
  using Value = typename D::Value;
  if constexpr (kIsDirect<D>) {
    using Variate = typename KindOf<S>::Variate;
    const bool is_uniform = kIsSame<Variate, variates::Uniform> ||
                            kIsSame<Variate, UniformPositive<Value>>;
    return kIsBitsSampler<S> || (is_uniform && sizeof(Value) >= 4) ? 8 : 48;
  } else {
    return kIsSame<Value, bool> ? 48 : kIsIntegerSampler<S> ? 16 : 32;
  }
}

inline constexpr unsigned kBestMapSteps = 8;

// Blocks that a lane makes in one turn of its unrolled loop.
template <typename D>
constexpr int BestUnroll() {
  if constexpr (kIsDirect<D>) {
    using Kind = KindOf<SamplerOf<D>>;
    return Kind::kInPairs && sizeof(typename Kind::Word) == 4 ? 16 : 4;
  } else {
    return 1;
  }
}

// Thread blocks that a multiprocessor must hold, which limits each thread's
// registers; 0 leaves that to the compiler. Gammas need more registers than
// most, and so do the coefficients of doubles.
template <typename D>
constexpr int BestThreadBlocksPerSm(bool with_arrays) {
  using Kind = KindOf<SamplerOf<D>>;
  if constexpr (kIsDirect<D>) {
    return sizeof(typename Kind::Word) == 8 ? 4 : with_arrays ? 6 : 0;
  } else if constexpr (kIsRetrying<D>) {
    if (with_arrays) return Kind::kHasFastTry ? 3 : 4;
    return Kind::kHasFastTry && kIsFloat<typename D::Value> ? 4 : 6;
  } else {
    return 6;
  }
}

// Row ops.

inline constexpr int kLaneGroupThreads = 128;  // In a thread block.
inline constexpr unsigned kMaxRowThreads = 1024;
// An H100 allows this to a kernel that asks for it.
inline constexpr unsigned kMaxCluster = 16;
inline constexpr uint64_t kMostRowsForLargeClusters = 4;
// A row is shared further only while each has more entries than these.
inline constexpr uint64_t kLeastEntriesForThreadBlock = 2048;
inline constexpr uint64_t kLeastEntriesForThread = 8;

// A longer row gets a thread block. If the rows are too few to fill the GPU, so
// does one that is an eighth as long.
inline constexpr uint64_t kLongestDirichletOnLanes = 2048;

// A draw that is a vector gets one thread up to this size, if there are enough
// draws to fill the GPU, and lanes of a warp up to the next.
inline constexpr uint64_t kLongestVectorOnThread = 8;
inline constexpr uint64_t kLongestVectorOnLanes = 512;
inline constexpr uint64_t kElementsPerVectorThread = 4;

// A categorical's lane keeps up to this many entries of a row in registers.
inline constexpr int kEntriesPerLane = 16;
// A thread takes four rows if they are so short, and so many.
inline constexpr int kLongestTinyRow = 8;
inline constexpr uint64_t kLeastTinyRows = 1 << 17;
// In a thread block, a thread has up to this many, if there are few draws.
inline constexpr uint64_t kMostEntriesPerThread = 256;
// With many draws it has about this many. The rows in flight then fit
// in the L2 cache, where the second pass finds them.
inline constexpr uint64_t kEntriesPerThread = 32;
inline constexpr unsigned kUsualCategoricalThreads = 256;
// The running sums that a thread block keeps, for a few draws and for many.
inline constexpr uint32_t kFewChunks = 1024;
inline constexpr uint32_t kManyChunks = 4096;
// The least draws from a row that are worth a thread block of their own.
inline constexpr uint64_t kDrawsPerThreadBlock = 4096;
// So many draws from one row, or so long a row, repay the launches that build a
// table.
inline constexpr uint64_t kLeastDrawsForGpuTable = 1 << 14;
inline constexpr uint64_t kLeastSizeForGpuTable = 1 << 19;
inline constexpr unsigned kTableThreads = 256;
// With up to this many draws for each of its parts, it is left unfinished.
inline constexpr uint64_t kMostDrawsPerPart = 2;

// A thread of a race prefetches its logits this many packets ahead.
inline constexpr int kPacketsAhead = 4;
// It takes about this many tokens at most: with no filter, with one, and with
// top-p.
inline constexpr uint64_t kMostRacedTokens = 256;
inline constexpr uint64_t kMostFilteredTokens = 128;
inline constexpr uint64_t kMostTopPTokens = 64;

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_TUNING_H_

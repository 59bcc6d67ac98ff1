// Philox on vectors. Highway has this file include itself, once for each
// instruction set.

// These come before any target's attributes apply, so that the linker never
// keeps a wide copy of a function that baseline code shares.
#include <algorithm>
#include <cstring>

#include "philox/block.h"
#include "philox/kernels/cpu/internal/highway_targets.h"
#include "philox/kernels/cpu/internal/tile.h"
#include "philox/state.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "philox/kernels/cpu/internal/philox_passes.cc"
// clang-format off
#include "hwy/foreach_target.h"
#include "hwy/cache_control.h"
#include "hwy/highway.h"
// clang-format on

#if PHILOX_ON_SIMD_TARGET

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Tag = hn::ScalableTag<T>;

// One word of each of several blocks, in the low half of a 64-bit lane, where
// the widening multiply wants it. The high half holds anything.
struct WideWords {
  hn::Vec<Tag<uint32_t>> v;

  static WideWords Of(uint32_t word) {
    return {hn::Set(Tag<uint32_t>(), word)};
  }
  WideWords operator+(uint32_t word) const { return {hn::Add(v, Of(word).v)}; }
  WideWords HighHalves() const { return {hn::Shuffle2301(v)}; }
};

inline Product<WideWords> MulWide(WideWords a, uint32_t b) {
  const WideWords product = {
      hn::BitCast(Tag<uint32_t>(), hn::MulEven(a.v, WideWords::Of(b).v))};
  return {product, product.HighHalves()};
}

inline WideWords Xor3(WideWords a, WideWords b, WideWords c) {
  return {hn::Xor3(a.v, b.v, c.v)};
}
inline WideWords Xor3(WideWords a, WideWords b, uint32_t c) {
  return Xor3(a, b, WideWords::Of(c));
}

using WideBlocks = Array<WideWords, 4>;
inline constexpr size_t kWideBlocks = hn::MaxLanes(Tag<uint64_t>());

// Lanes 2j and 2j + 1 hold blocks j and j + kWideBlocks / 2, so no shuffle
// crosses 128 bits. Load and store agree on that order.
inline WideBlocks LoadBlocks(const Block* blocks) {
  const Tag<uint64_t> wide;
  const Tag<uint32_t> narrow;
  const auto* from = reinterpret_cast<const uint64_t*>(blocks);
  const auto a = hn::LoadU(wide, from);
  const auto b = hn::LoadU(wide, from + kWideBlocks);
  const WideWords low = {hn::BitCast(narrow, hn::InterleaveLower(wide, a, b))};
  const WideWords high = {hn::BitCast(narrow, hn::InterleaveUpper(wide, a, b))};
  return {low, low.HighHalves(), high, high.HighHalves()};
}

inline void StoreBlocks(const WideBlocks& x, void* out) {
  const Tag<uint64_t> wide;
  const Tag<uint8_t> bytes;
  auto* const to = static_cast<uint8_t*>(out);
  // The last round has made these high halves already.
  const auto low = hn::BitCast(wide, hn::OddEven(x[1].HighHalves().v, x[0].v));
  const auto high = hn::BitCast(wide, hn::OddEven(x[3].HighHalves().v, x[2].v));
  hn::StoreU(hn::BitCast(bytes, hn::InterleaveLower(wide, low, high)), bytes,
             to);
  hn::StoreU(hn::BitCast(bytes, hn::InterleaveUpper(wide, low, high)), bytes,
             to + hn::MaxLanes(bytes));
}

// A round is a chain of about 7 cycles, so several must be in flight.
inline constexpr int kFewChains = RegistersPerValue(HWY_TARGET == HWY_AVX2);
inline constexpr int kManyChains = kFewChains * 3 / 2;

// Writes blocks [begin, end). Block i has counters `counters(i)` and the two
// key words `keys(i)`, for a register of blocks at a time.
template <int kChains, typename Counters, typename Keys>
inline void RunChains(size_t begin, size_t end, const Counters& counters,
                      const Keys& keys, void* out) {
  for (size_t i = begin; i < end; i += kChains * kWideBlocks) {
    WideBlocks x[kChains];
    PHILOX_UNROLL
    for (int c = 0; c < kChains; ++c) x[c] = counters(i + c * kWideBlocks);
    PHILOX_UNROLL
    for (uint32_t round = 0; round < 10; ++round) {
      PHILOX_UNROLL
      for (int c = 0; c < kChains; ++c) {
        const auto key = keys(i + c * kWideBlocks);
        Round(x[c], key[0] + round * kKeyStep0, key[1] + round * kKeyStep1);
      }
    }
    PHILOX_UNROLL
    for (int c = 0; c < kChains; ++c) {
      StoreBlocks(x[c], static_cast<char*>(out) +
                            (i + c * kWideBlocks) * sizeof(Block));
    }
  }
}

// For blocks that share a key. kManyChains take 3 * kTileAlignment blocks at a
// time, and kFewChains finish the rest.
template <typename Counters>
inline void RunWithKey(size_t blocks, const Counters& counters, uint64_t key,
                       void* out) {
  const auto keys = [key](size_t /*i*/) {
    return Array<uint32_t, 2>{Low(key), High(key)};
  };
  const size_t most = blocks - blocks % (3 * kTileAlignment);
  RunChains<kManyChains>(0, most, counters, keys, out);
  RunChains<kFewChains>(most, blocks, counters, keys, out);
}

// Only the lowest counter word varies, so the compiler hoists two of the 20
// multiplies out of the loop.
HWY_FLATTEN inline void Consecutive(const State& state, uint32_t blocks,
                                    void* out, const char* next) {
  static constexpr auto kFirstCounters = [] {
    Array<Block, kWideBlocks> counters = {};
    for (uint32_t i = 0; i < kWideBlocks; ++i) {
      counters.elements[i].elements[0] = i;
    }
    return counters;
  }();
  const Block counter = ToBlock(state.counter);
  WideBlocks x = {LoadBlocks(kFirstCounters.begin())[0] + counter[0],
                  WideWords::Of(counter[1]), WideWords::Of(counter[2]),
                  WideWords::Of(counter[3])};
  const auto in_turn = [&](size_t i) HWY_ATTR {
    PHILOX_UNROLL
    for (size_t j = 0; j < kWideBlocks; j += 4) {
      hwy::Prefetch(next + (i + j) * sizeof(Block));
    }
    const WideBlocks these = x;
    x[0] = x[0] + kWideBlocks;
    return these;
  };
  RunWithKey(blocks, in_turn, state.key, out);
}

HWY_FLATTEN inline void Gathered(const Block* counters, const TileKeys& keys,
                                 uint64_t t, uint32_t blocks, Block* out) {
  const auto load = [counters](size_t i)
                        HWY_ATTR { return LoadBlocks(counters + i); };
  if (keys.each == nullptr) {
    return RunWithKey(blocks, load, keys.shared + t, out);
  }
  const auto own_keys = [each = keys.each, t](size_t i) HWY_ATTR {
    const Tag<uint64_t> wide;
    const auto sum =
        hn::Add(hn::BitCast(wide, LoadBlocks(each + i)[0].v), hn::Set(wide, t));
    const WideWords key = {hn::BitCast(Tag<uint32_t>(), sum)};
    return Array<WideWords, 2>{key, key.HighHalves()};
  };
  RunChains<kFewChains>(0, blocks, load, own_keys, out);
}

void CopyUncached(const char* from, size_t bytes, char* to) {
  // Part of a cache line written this way costs more than a whole one.
  constexpr size_t kLine = 64;
  const Tag<uint8_t> tag;
  size_t i = std::min(bytes, (0 - reinterpret_cast<uintptr_t>(to)) % kLine);
  const size_t end = i + (bytes - i) / kLine * kLine;
  std::memcpy(to, from, i);
  for (; i < end; i += hn::MaxLanes(tag)) {
    hn::Stream(hn::LoadU(tag, reinterpret_cast<const uint8_t*>(from + i)), tag,
               reinterpret_cast<uint8_t*>(to + i));
  }
  std::memcpy(to + end, from + end, bytes - end);
}

void Fence() { hwy::FlushStream(); }

constexpr Passes kPasses = {Consecutive, Gathered, CopyUncached, Fence};

}  // namespace
}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // PHILOX_ON_SIMD_TARGET

#if HWY_ONCE
namespace philox::internal {

const Passes* SimdPasses([[maybe_unused]] cpu::InstructionSet set) {
  [[maybe_unused]] static const int64_t supported = hwy::SupportedTargets();
#if HWY_TARGETS & HWY_AVX3
  if (set == cpu::InstructionSet::kAvx512 && (supported & HWY_AVX3) != 0) {
    return &N_AVX3::kPasses;
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (set == cpu::InstructionSet::kAvx2 && (supported & HWY_AVX2) != 0) {
    return &N_AVX2::kPasses;
  }
#endif
#if PHILOX_ON_NEON
  if (set == cpu::InstructionSet::kNeon) return &HWY_NAMESPACE::kPasses;
#endif
  return nullptr;
}

}  // namespace philox::internal
#endif  // HWY_ONCE

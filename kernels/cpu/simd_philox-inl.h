// The Philox passes on vectors. Included once for each instruction set, after
// simd_isa-inl.h.

#include <cstddef>
#include <cstdint>

#include "hwy/cache_control.h"
#include "hwy/highway.h"
#include "philox/block.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/state.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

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

// A round is a chain of about 7 cycles, so several must be in flight. AVX2 has
// registers for only half as many as the others.
inline constexpr int kFewChains = HWY_TARGET == HWY_AVX2 ? 2 : 4;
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

// For blocks that share a key. Many chains fit only three granules at a time.
template <typename Counters>
inline void RunWithKey(size_t blocks, const Counters& counters, uint64_t key,
                       void* out) {
  const auto keys = [key](size_t /*i*/) {
    return Array<uint32_t, 2>{Low(key), High(key)};
  };
  const size_t most = blocks - blocks % (3 * kGranuleBlocks);
  RunChains<kManyChains>(0, most, counters, keys, out);
  RunChains<kFewChains>(most, blocks, counters, keys, out);
}

// Only the lowest counter word varies, so the compiler hoists two of the 20
// multiplies out of the loop.
HWY_FLATTEN inline void Consecutive(const State& state, uint32_t blocks,
                                    void* out, const char* next) {
  static constexpr auto kFirstCounters = [] {
    Array<Block, kWideBlocks> counters = {};
    for (uint32_t i = 0; i < kWideBlocks; ++i)
      counters.elements[i].elements[0] = i;
    return counters;
  }();
  const Block counter = ToBlock(state.counter);
  WideBlocks x = {LoadBlocks(kFirstCounters.begin())[0] + counter[0],
                  WideWords::Of(counter[1]), WideWords::Of(counter[2]),
                  WideWords::Of(counter[3])};
  const auto in_turn = [&](size_t i) HWY_ATTR {
    PHILOX_UNROLL
    for (size_t j = 0; j < kWideBlocks; j += 4)
      hwy::Prefetch(next + (i + j) * sizeof(Block));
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
  if (keys.each == nullptr)
    return RunWithKey(blocks, load, keys.shared + t, out);
  const auto own_keys = [each = keys.each, t](size_t i) HWY_ATTR {
    const Tag<uint64_t> wide;
    const auto sum =
        hn::Add(hn::BitCast(wide, LoadBlocks(each + i)[0].v), hn::Set(wide, t));
    const WideWords key = {hn::BitCast(Tag<uint32_t>(), sum)};
    return Array<WideWords, 2>{key, key.HighHalves()};
  };
  RunChains<kFewChains>(0, blocks, load, own_keys, out);
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

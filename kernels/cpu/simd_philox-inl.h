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

// A round is a chain of about 7 cycles, so several must be in flight. AVX2
// has registers for only two.
inline constexpr int kPhiloxRegisters = HWY_TARGET == HWY_AVX2 ? 2 : 4;

// One word of each of several blocks, in the low half of a 64-bit lane, where
// the widening multiply wants it. The high half holds anything.
template <int kCount>
struct WideWords {
  hn::Vec<Tag<uint32_t>> r[kCount];

  static WideWords Of(uint32_t word) {
    PHILOX_EACH(WideWords, hn::Set(Tag<uint32_t>(), word));
  }
  WideWords operator+(uint32_t word) const {
    PHILOX_EACH(WideWords, hn::Add(r[i], hn::Set(Tag<uint32_t>(), word)));
  }
  WideWords Times(uint32_t factor) const {
    const Tag<uint32_t> tag;
    PHILOX_EACH(WideWords,
                hn::BitCast(tag, hn::MulEven(r[i], hn::Set(tag, factor))));
  }
  WideWords HighHalves() const {
    PHILOX_EACH(WideWords, hn::Shuffle2301(r[i]));
  }
};

template <int kCount>
inline Product<WideWords<kCount>> MulWide(const WideWords<kCount>& a,
                                          uint32_t b) {
  const auto product = a.Times(b);
  return {product, product.HighHalves()};
}

template <int kCount>
inline WideWords<kCount> Xor3(const WideWords<kCount>& a,
                              const WideWords<kCount>& b,
                              const WideWords<kCount>& c) {
  PHILOX_EACH(WideWords<kCount>, hn::Xor3(a.r[i], b.r[i], c.r[i]));
}
template <int kCount>
inline WideWords<kCount> Xor3(const WideWords<kCount>& a,
                              const WideWords<kCount>& b, uint32_t c) {
  return Xor3(a, b, WideWords<kCount>::Of(c));
}

inline constexpr size_t kBlocksPerRegister = hn::MaxLanes(Tag<uint64_t>());

// Lanes 2j and 2j + 1 hold blocks j and j + kBlocksPerRegister / 2, so no
// shuffle crosses 128 bits. Load and store agree on that order.
template <int kCount>
inline Array<WideWords<kCount>, 4> LoadBlocks(const Block* blocks) {
  const Tag<uint64_t> wide;
  const Tag<uint32_t> narrow;
  const auto* from = reinterpret_cast<const uint64_t*>(blocks);
  Array<WideWords<kCount>, 4> x;
  PHILOX_UNROLL
  for (int i = 0; i < kCount; ++i, from += 2 * kBlocksPerRegister) {
    const auto a = hn::LoadU(wide, from);
    const auto b = hn::LoadU(wide, from + kBlocksPerRegister);
    x[0].r[i] = hn::BitCast(narrow, hn::InterleaveLower(wide, a, b));
    x[2].r[i] = hn::BitCast(narrow, hn::InterleaveUpper(wide, a, b));
  }
  x[1] = x[0].HighHalves();
  x[3] = x[2].HighHalves();
  return x;
}

template <int kCount>
inline void StoreBlocks(const Array<WideWords<kCount>, 4>& x, void* out) {
  const Tag<uint64_t> wide;
  const Tag<uint8_t> bytes;
  auto* to = static_cast<uint8_t*>(out);
  // The last round has made these already.
  const WideWords<kCount> second = x[1].HighHalves();
  const WideWords<kCount> fourth = x[3].HighHalves();
  PHILOX_UNROLL
  for (int i = 0; i < kCount; ++i, to += 2 * hn::MaxLanes(bytes)) {
    const auto low = hn::BitCast(wide, hn::OddEven(second.r[i], x[0].r[i]));
    const auto high = hn::BitCast(wide, hn::OddEven(fourth.r[i], x[2].r[i]));
    hn::StoreU(hn::BitCast(bytes, hn::InterleaveLower(wide, low, high)), bytes,
               to);
    hn::StoreU(hn::BitCast(bytes, hn::InterleaveUpper(wide, low, high)), bytes,
               to + hn::MaxLanes(bytes));
  }
}

// Only the lowest counter word varies, so the compiler hoists two of the 20
// multiplies out of the loop.
HWY_FLATTEN inline void Consecutive(const State& state, uint32_t blocks,
                                    void* out, const char* next) {
  using Words = WideWords<kPhiloxRegisters>;
  constexpr uint32_t kStep = kPhiloxRegisters * kBlocksPerRegister;
  static constexpr auto kFirstCounters = [] {
    Array<Block, kStep> counters = {};
    for (uint32_t i = 0; i < kStep; ++i) counters.elements[i].elements[0] = i;
    return counters;
  }();
  const Block counter = ToBlock(state.counter);
  const uint64_t key = state.key;
  Array<Words, 4> x = {
      LoadBlocks<kPhiloxRegisters>(kFirstCounters.begin())[0] + counter[0],
      Words::Of(counter[1]), Words::Of(counter[2]), Words::Of(counter[3])};
  for (size_t i = 0; i < blocks; i += kStep, x[0] = x[0] + kStep) {
    PHILOX_UNROLL
    for (size_t j = 0; j < kStep; j += 4)
      hwy::Prefetch(next + (i + j) * sizeof(Block));
    StoreBlocks(Rounds<10>(x, Low(key), High(key)),
                static_cast<char*>(out) + i * sizeof(Block));
  }
}

HWY_FLATTEN inline void Gathered(const Block* counters, const TileKeys& keys,
                                 uint64_t t, uint32_t blocks, Block* out) {
  constexpr int kCount = kPhiloxRegisters;
  constexpr uint32_t kStep = kCount * kBlocksPerRegister;
  if (keys.each == nullptr) {
    const uint64_t key = keys.shared + t;
    for (uint32_t i = 0; i < blocks; i += kStep) {
      StoreBlocks(
          Rounds<10>(LoadBlocks<kCount>(counters + i), Low(key), High(key)),
          out + i);
    }
    return;
  }
  const Tag<uint64_t> wide;
  for (uint32_t i = 0; i < blocks; i += kStep) {
    WideWords<kCount> key = LoadBlocks<kCount>(keys.each + i)[0];
    for (auto& r : key.r) {
      r = hn::BitCast(Tag<uint32_t>(),
                      hn::Add(hn::BitCast(wide, r), hn::Set(wide, t)));
    }
    StoreBlocks(
        Rounds<10>(LoadBlocks<kCount>(counters + i), key, key.HighHalves()),
        out + i);
  }
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

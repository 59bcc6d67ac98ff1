// Runs retrying samplers on vectors. Included once for each instruction set,
// after simd_direct-inl.h.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hwy/highway.h"
#include "philox/distributions/bernoulli_bits.h"
#include "philox/kernels/cpu/off_stack.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/sampler.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

// Failed slots are retried this many at a time.
inline constexpr size_t kGroupSlots = 256;

// The slots of a tile that are not finished yet.
template <typename D>
struct Leftovers {
  static constexpr int kAtOnce = 4;
  uint16_t slots[kTileBlocks * kValuesPerBlock<D> + kGranuleBlocks];
  size_t count = 0;

  // Writing a few entries, needed or not, spares a mispredicted branch.
  template <typename Mask>
  void Add(size_t first, const Mask& done) {
    uint64_t bits = Isa::ToBits(!done);
    if (!kGuesses<SamplerOf<D>> && bits == 0) return;
    uint16_t* next = slots + count;
    count += __builtin_popcountll(bits);
    do {
      PHILOX_UNROLL
      for (int i = 0; i < kAtOnce; ++i, bits &= bits - 1) {
        *next++ = first + __builtin_ctzll(bits | uint64_t{1} << 63);
      }
    } while (bits != 0);
  }
};

// Copies the words of kGranuleBlocks slots to slot `to` on of `packed`, and
// pads a vector that they leave half empty.
template <typename Word>
inline void PackGranule(const void* words, const uint16_t* slots, size_t to,
                        Word* packed) {
  constexpr size_t kBytes = kGranuleBlocks * sizeof(Word);
  const auto* const from = static_cast<const char*>(words);
  char* const out = reinterpret_cast<char*>(packed + to);
  PHILOX_UNROLL
  for (size_t i = 0; i < kGranuleBlocks; ++i) {
    std::memcpy(out + i * sizeof(Word), from + slots[i] * sizeof(Word),
                sizeof(Word));
  }
  if (to % Isa::kLanes<uint32_t> + kGranuleBlocks < Isa::kLanes<uint32_t>) {
    std::memcpy(out + kBytes, out, kBytes);
  }
}

// The chains of a tile's slots.
struct TileChains {
  const TileKeys& keys;
  const void* const* entries;  // Of every slot, for entries 0 to known - 1.
  uint64_t known;

  // Packs entries [first, end) of `count` slots, so that retries fill whole
  // vectors. It reads `slots` up to a whole granule.
  template <typename Word>
  HWY_NOINLINE void Pack(const uint16_t* slots, size_t count, uint64_t first,
                         uint64_t end, Word (*packed)[kGroupSlots]) const {
    constexpr size_t kK = sizeof(Block) / sizeof(Word);
    HWY_ALIGN Block own[kGranuleBlocks];
    HWY_ALIGN Block own_keys[kGranuleBlocks];
    HWY_ALIGN Block retry[kGranuleBlocks];
    uint16_t retry_slots[kGranuleBlocks];
    const TileKeys retry_keys = {keys.shared,
                                 keys.each == nullptr ? nullptr : own_keys};
    for (size_t done = 0; done < count; done += kGranuleBlocks) {
      const uint16_t* const some = slots + done;
      for (size_t i = 0; end > known && i < kGranuleBlocks; ++i) {
        own[i] = static_cast<const Block*>(entries[0])[some[i] / kK];
        if (keys.each != nullptr) own_keys[i] = keys.each[some[i] / kK];
        retry_slots[i] = i * kK + some[i] % kK;
      }
      for (uint64_t t = first; t < end; ++t) {
        if (t >= known) Gathered(own, retry_keys, t, kGranuleBlocks, retry);
        PackGranule<Word>(t < known ? entries[t] : retry,
                          t < known ? some : retry_slots, done,
                          packed[t - first]);
      }
    }
  }
};

// Makes an attempt for each of `count` slots, whose words are in `chain`.
template <typename D, bool kGuess>
HWY_NOINLINE HWY_FLATTEN void AttemptEach(const SamplerOf<D>& shared,
                                          const void* const* chain,
                                          size_t count, int attempt, void* out,
                                          Leftovers<D>& failed) {
  using S = SamplerOf<D>;
  using Lane = typename S::Lane;
  const S sampler = shared;
  failed.count = 0;
  for (size_t i = 0; i < count; i += Isa::kLanes<Lane>) {
    AttemptWords<Simd<Lane>, S::kMaxWords, kGuess> w;
    w.attempt = attempt;
    PHILOX_UNROLL
    for (int t = 0; t < S::kMaxWords; ++t) {
      w.words[t] = LoadSlots<Lane, typename S::Word>(chain[t], i);
    }
    const auto trial = sampler.Attempt(w);
    StoreValues<typename D::Value>(trial.value, out, i);
    failed.Add(i, trial.accepted);
  }
  // The last vector's spare lanes are no slot's.
  while (failed.count != 0 && failed.slots[failed.count - 1] >= count) {
    --failed.count;
  }
}

// Retries up to kGroupSlots slots, until none is left. It overwrites `slots`.
template <typename D>
void SettleGroup(const SamplerOf<D>& sampler, const TileChains& chains,
                 uint16_t* slots, size_t count, typename D::Value* out) {
  using S = SamplerOf<D>;
  const uint64_t needed = sampler.words();
  struct Buffers {
    HWY_ALIGN typename S::Word packed[S::kMaxWords][kGroupSlots];
    typename D::Value values[kGroupSlots];
    Leftovers<D> failed;
  };
  const OffStack<Buffers> buffers;
  auto& [packed, values, failed] = *buffers;
  const void* chain[S::kMaxWords];
  for (uint64_t t = 0; t < S::kMaxWords; ++t) {
    chain[t] = packed[t < needed ? t : 0];
  }
  for (int attempt = kGuesses<S> ? 0 : 1; count != 0; ++attempt) {
    chains.Pack(slots, count, attempt * needed, (attempt + 1) * needed, packed);
    AttemptEach<D, false>(sampler, chain, count, attempt, values, failed);
    for (size_t i = 0; i < count; ++i) out[slots[i]] = values[i];
    count = failed.count;
    for (size_t i = 0; i < count; ++i) slots[i] = slots[failed.slots[i]];
  }
}

template <typename D>
void TransformRetrying(const void* erased, const Block* words,
                       const TileKeys& keys, uint32_t blocks, void* out) {
  using S = SamplerOf<D>;
  const S& sampler = *static_cast<const S*>(erased);
  struct Buffers {
    HWY_ALIGN Block retries[std::max(S::kMaxWords - 1, 1)][kTileBlocks];
    Leftovers<D> failed;
  };
  const OffStack<Buffers> buffers;
  auto& [retries, failed] = *buffers;
  const void* entries[S::kMaxWords];
  const int known = WordsOfFirstTry(sampler);
  std::fill_n(entries, S::kMaxWords, words);
  for (int t = 1; t < S::kMaxWords && t < known; ++t) {
    Gathered(words, keys, t, blocks, retries[t - 1]);
    entries[t] = retries[t - 1];
  }
  AttemptEach<D, kGuesses<S>>(sampler, entries, blocks * kValuesPerBlock<D>, 0,
                              out, failed);

  std::fill_n(failed.slots + failed.count, kGranuleBlocks, 0);
  for (size_t i = 0; i < failed.count; i += kGroupSlots) {
    SettleGroup<D>(sampler, {keys, entries, static_cast<uint64_t>(known)},
                   failed.slots + i, std::min(failed.count - i, kGroupSlots),
                   static_cast<typename D::Value*>(out));
  }
}

// Bernoulli's bools, eight to a byte.
inline void TransformPackedBits(const void* erased, const Block* words,
                                const TileKeys& keys, uint32_t blocks,
                                void* out) {
  uint64_t bools[kTileBlocks];
  TransformRetrying<Bernoulli>(
      &static_cast<const BernoulliBits::Sampler*>(erased)->bit, words, keys,
      blocks, bools);
  for (uint32_t i = 0; i < blocks; ++i) {
    // The product moves bit 8 b to bit 56 + b.
    static_cast<uint8_t*>(out)[i] = (bools[i] * 0x0102040810204080) >> 56;
  }
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

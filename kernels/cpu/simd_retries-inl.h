// Runs retrying samplers on vectors. Included once for each instruction set,
// after simd_direct-inl.h.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hwy/highway.h"
#include "philox/distributions/bernoulli_bits.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/sampler.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

// The slots of a tile that are not finished yet.
template <typename D>
struct Leftovers {
  static constexpr int kAtOnce = 4;
  uint16_t slots[kTileBlocks * kValuesPerBlock<D> + kAtOnce];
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

// Packs entries [first, first + entries) of the chains of some slots of a tile,
// so that retries fill whole vectors. It pads the last vector with copies.
template <typename Word>
HWY_NOINLINE void PackChains(const Block* words, const TileKeys& keys,
                             const uint16_t* slots, size_t count,
                             uint64_t first, int entries,
                             Block (*packed)[kTileBlocks]) {
  constexpr size_t kK = sizeof(Block) / sizeof(Word);
  HWY_ALIGN Block own[kGranuleBlocks];
  HWY_ALIGN Block own_keys[kGranuleBlocks];
  HWY_ALIGN Block retry[kGranuleBlocks];
  const TileKeys packed_keys = {keys.shared,
                                keys.each == nullptr ? nullptr : own_keys};
  for (size_t done = 0; done < count; done += kGranuleBlocks) {
    uint16_t offsets[kGranuleBlocks];
    for (size_t i = 0; i < kGranuleBlocks; ++i) {
      const size_t slot = slots[std::min(done + i, count - 1)];
      own[i] = words[slot / kK];
      if (keys.each != nullptr) own_keys[i] = keys.each[slot / kK];
      offsets[i] = i * sizeof(Block) + slot % kK * sizeof(Word);
    }
    for (int e = 0; e < entries; ++e) {
      const bool retried = first + e != 0;
      if (retried) Gathered(own, packed_keys, first + e, kGranuleBlocks, retry);
      const auto* const from =
          reinterpret_cast<const char*>(retried ? retry : own);
      char* const to = reinterpret_cast<char*>(packed[e]) + done * sizeof(Word);
      PHILOX_UNROLL
      for (size_t i = 0; i < kGranuleBlocks; ++i) {
        std::memcpy(to + i * sizeof(Word), from + offsets[i], sizeof(Word));
      }
      if (done % Isa::kLanes<uint32_t> + kGranuleBlocks <
          Isa::kLanes<uint32_t>) {
        std::memcpy(to + kGranuleBlocks * sizeof(Word), to,
                    kGranuleBlocks * sizeof(Word));
      }
    }
  }
}

// Makes an attempt for each of `count` slots, whose words are in `chain`.
template <typename D, bool kGuess>
HWY_NOINLINE HWY_FLATTEN void AttemptEach(const SamplerOf<D>& shared,
                                          const Block* const* chain,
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
  while (failed.count != 0 && failed.slots[failed.count - 1] >= count)
    --failed.count;
}

// Tries every slot, then again those that failed, until none is left.
template <typename D>
void TransformRetrying(const void* erased, const Block* words,
                       const TileKeys& keys, uint32_t blocks, void* out) {
  using S = SamplerOf<D>;
  using Value = typename D::Value;
  const S& sampler = *static_cast<const S*>(erased);
  HWY_ALIGN Block buffers[S::kMaxWords][kTileBlocks];
  const Block* chain[S::kMaxWords];
  for (int t = 0; t < S::kMaxWords; ++t) {
    chain[t] =
        t != 0 && t < WordsRead<kGuesses<S>>(sampler) ? buffers[t] : words;
    if (chain[t] != words) Gathered(words, keys, t, blocks, buffers[t]);
  }
  Leftovers<D> pending;
  AttemptEach<D, kGuesses<S>>(sampler, chain, blocks * kValuesPerBlock<D>, 0,
                              out, pending);

  const int needed = sampler.words();
  std::copy_n(buffers, needed, chain);
  for (int attempt = kGuesses<S> ? 0 : 1; pending.count != 0; ++attempt) {
    PackChains<typename S::Word>(words, keys, pending.slots, pending.count,
                                 uint64_t{1} * attempt * needed, needed,
                                 buffers);
    Value values[kTileBlocks * kValuesPerBlock<D>];
    Leftovers<D> failed;
    AttemptEach<D, false>(sampler, chain, pending.count, attempt, values,
                          failed);
    for (size_t i = 0; i < pending.count; ++i) {
      static_cast<Value*>(out)[pending.slots[i]] = values[i];
    }
    for (size_t i = 0; i < failed.count; ++i) {
      pending.slots[i] = pending.slots[failed.slots[i]];
    }
    pending.count = failed.count;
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

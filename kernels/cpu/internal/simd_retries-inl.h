// Runs retrying samplers on vectors. Included once for each instruction set,
// after simd_direct-inl.h.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hwy/highway.h"
#include "philox/draw.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/tile.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

// The slots of a tile whose latest try failed.
template <typename D>
struct FailedSlots {
  static constexpr int kAtOnce = 4;
  uint16_t slots[kTileBlocks * kValuesPerBlock<D> + kTileAlignment];
  size_t count = 0;

  // Adds the lanes from slot `first` on that are not `done`. A fast try fails
  // too often to predict, so this writes a few entries whether or not they
  // count.
  template <typename Unsigned, int kCount>
  void Add(size_t first, const Masks<Unsigned, kCount>& done) {
    uint64_t bits = SimdIsa<kCount>::ToBits(!done);
    if (!KindOf<SamplerOf<D>>::kHasFastTry && bits == 0) return;
    uint16_t* next = slots + count;
    count += __builtin_popcountll(bits);
    do {
      PHILOX_UNROLL
      for (int i = 0; i < kAtOnce; ++i, bits &= bits - 1) {
        *next++ = first + __builtin_ctzll(bits | uint64_t{1} << 63);
      }
    } while (bits != 0);
  }

  // The last vector's spare lanes are no slot's.
  void KeepBelow(size_t end) {
    while (count != 0 && slots[count - 1] >= end) --count;
  }
};

// Copies the words of kTileAlignment slots to slot `to` on of `packed`, and
// pads a vector that they leave half empty.
template <typename Word>
inline void PackSome(const void* words, const uint16_t* slots, size_t to,
                     Word* packed) {
  constexpr size_t kBytes = kTileAlignment * sizeof(Word);
  const auto* const from = static_cast<const char*>(words);
  char* const out = reinterpret_cast<char*>(packed + to);
  PHILOX_UNROLL
  for (size_t i = 0; i < kTileAlignment; ++i) {
    std::memcpy(out + i * sizeof(Word), from + slots[i] * sizeof(Word),
                sizeof(Word));
  }
  if (to % Isa::kLanes<uint32_t> + kTileAlignment < Isa::kLanes<uint32_t>) {
    std::memcpy(out + kBytes, out, kBytes);
  }
}

// The chains of a tile's slots; see AttemptWords.
struct TileChains {
  const Tile& tile;
  const void* const* entries;  // Of every slot, for words 0 to known - 1.
  uint64_t known;

  // Packs entries [first, end) of `count` slots, so that retries fill whole
  // vectors. It reads `slots` up to a multiple of kTileAlignment.
  template <typename Word>
  HWY_NOINLINE void Pack(const uint16_t* slots, size_t count, uint64_t first,
                         uint64_t end, Word (*packed)[kRetriedSlots]) const {
    constexpr size_t kK = sizeof(Block) / sizeof(Word);
    const TileKeys& keys = tile.keys;
    HWY_ALIGN Block own[kTileAlignment];
    HWY_ALIGN Block own_keys[kTileAlignment];
    HWY_ALIGN Block retry[kTileAlignment];
    uint16_t retry_slots[kTileAlignment];
    const TileKeys retry_keys = {keys.shared,
                                 keys.each == nullptr ? nullptr : own_keys};
    for (size_t done = 0; done < count; done += kTileAlignment) {
      const uint16_t* const some = slots + done;
      for (size_t i = 0; end > known && i < kTileAlignment; ++i) {
        own[i] = static_cast<const Block*>(entries[0])[some[i] / kK];
        if (keys.each != nullptr) own_keys[i] = keys.each[some[i] / kK];
        retry_slots[i] = i * kK + some[i] % kK;
      }
      for (uint64_t t = first; t < end; ++t) {
        if (t >= known) {
          tile.passes.gathered(own, retry_keys, t, kTileAlignment, retry);
        }
        PackSome<Word>(t < known ? entries[t] : retry,
                       t < known ? some : retry_slots, done, packed[t - first]);
      }
    }
  }
};

// The first `count` words of every slot's chain. Later ones repeat word 0.
template <int kMaxWords>
struct FirstChain {
  HWY_ALIGN Block retries[std::max(kMaxWords - 1, 1)][kTileBlocks];
  const void* words[kMaxWords];

  FirstChain(const Tile& tile, int count) {
    std::fill_n(words, kMaxWords, tile.words);
    for (int t = 1; t < kMaxWords && t < count; ++t) {
      tile.Retry(t, retries[t - 1]);
      words[t] = retries[t - 1];
    }
  }
};

template <typename S, bool kFast, typename On = Isa>
inline auto LoadAttempt(const void* const* chain, size_t slot, int attempt) {
  AttemptWords<math::Lanes<LaneOf<S>, On>, KindOf<S>::kMaxWords, kFast> w;
  w.attempt = attempt;
  PHILOX_UNROLL
  for (int t = 0; t < KindOf<S>::kMaxWords; ++t) {
    w.words[t] = LoadSlots<LaneOf<S>, WordOf<S>, On>(chain[t], slot);
  }
  return w;
}

// Makes an attempt for each of `count` slots, whose words are in `chain`.
template <typename D, bool kFast>
HWY_NOINLINE HWY_FLATTEN void AttemptEach(const SamplerOf<D>& shared,
                                          const void* const* chain,
                                          size_t count, int attempt, void* out,
                                          FailedSlots<D>& failed) {
  using S = SamplerOf<D>;
  using Lane = LaneOf<S>;
  // Few slots are left after a fast try, so shorter vectors waste less.
  using On =
      Conditional<kHasFastTry<D> && !kFast, SimdIsa<kRegisters / 2>, Isa>;
  const S sampler = shared;
  failed.count = 0;
  for (size_t i = 0; i < count; i += On::template kLanes<Lane>) {
    const auto trial =
        sampler.Attempt(LoadAttempt<S, kFast, On>(chain, i, attempt));
    StoreValues<typename D::Value>(trial.value, out, i);
    failed.Add(i, trial.accepted);
  }
  failed.KeepBelow(count);
}

// Retries the slots of `first` until none is left, with `needed` words an
// attempt. `attempt_each(slots, chain, count, attempt, values, failed)` does
// for up to kRetriedSlots of them what AttemptEach does.
template <typename D, typename AttemptSome>
void RetryUntilAccepted(FailedSlots<D>& first, const TileChains& chains,
                        uint64_t needed, void* out,
                        const AttemptSome& attempt_each) {
  using S = SamplerOf<D>;
  if (first.count == 0) return;
  struct Buffers {
    HWY_ALIGN WordOf<S> packed[KindOf<S>::kMaxWords][kRetriedSlots];
    typename D::Value values[kRetriedSlots];
    FailedSlots<D> failed;
  };
  const OffStack<Buffers> buffers;
  auto& [packed, values, failed] = *buffers;
  const void* chain[KindOf<S>::kMaxWords];
  for (uint64_t t = 0; t < KindOf<S>::kMaxWords; ++t) {
    chain[t] = packed[t < needed ? t : 0];
  }
  std::fill_n(first.slots + first.count, kTileAlignment, 0);
  for (size_t done = 0; done < first.count; done += kRetriedSlots) {
    uint16_t* const slots = first.slots + done;
    size_t count = std::min(first.count - done, kRetriedSlots);
    for (int attempt = KindOf<S>::kHasFastTry ? 0 : 1; count != 0; ++attempt) {
      chains.Pack(slots, count, attempt * needed, (attempt + 1) * needed,
                  packed);
      attempt_each(slots, chain, count, attempt, values, failed);
      for (size_t i = 0; i < count; ++i) {
        static_cast<typename D::Value*>(out)[slots[i]] = values[i];
      }
      count = failed.count;
      for (size_t i = 0; i < count; ++i) slots[i] = slots[failed.slots[i]];
    }
  }
}

// Makes the first try for every slot of the tile. The slots that fail are then
// packed side by side, so that their attempts fill whole vectors too.
template <typename D>
void SampleRetrying(const void* erased, const Tile& tile, void* out) {
  using S = SamplerOf<D>;
  const S& sampler = *static_cast<const S*>(erased);
  const int known = CountFirstTryWords(sampler);
  const OffStack<FirstChain<KindOf<S>::kMaxWords>> chain(tile, known);
  const OffStack<FailedSlots<D>> failed;
  AttemptEach<D, KindOf<S>::kHasFastTry>(
      sampler, chain->words, tile.blocks * kValuesPerBlock<D>, 0, out, *failed);
  RetryUntilAccepted(
      *failed, {tile, chain->words, static_cast<uint64_t>(known)},
      CountWords(sampler), out, [&](const uint16_t* /*slots*/, auto&&... rest) {
        AttemptEach<D, false>(sampler, rest...);
      });
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

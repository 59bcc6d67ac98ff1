// Runs any listed sampler on vectors. Included once for each instruction set,
// after simd_philox-inl.h.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hwy/highway.h"
#include "philox/distributions/all.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/sampler.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

using Isa = SimdIsa<HWY_TARGET == HWY_AVX2 ? 2 : 4>;
template <typename T>
using Simd = math::Lanes<T, Isa>;

template <typename Lane, typename Word>
inline Simd<Lane> LoadSlots(const Block* words, size_t slot) {
  return Simd<Lane>::Of(
      Isa::Load<Lane>(reinterpret_cast<const Word*>(words) + slot));
}

// ToValue on vectors. `index` counts real numbers, not complex ones.
template <typename Value, typename T>
inline void StoreValues(const Simd<T>& x, void* out, size_t index) {
  if constexpr (kIsFloat16<Value>) {
    Isa::Store(math::RoundToFloat16<Value>(x).raw,
               static_cast<uint16_t*>(out) + index);
  } else if constexpr (kIsFloat<T>) {
    Isa::Store(x.raw, static_cast<T*>(out) + index);
  } else {
    Isa::Store(x.raw, static_cast<UnsignedLike<Value>*>(out) + index);
  }
}

template <typename D>
HWY_FLATTEN void TransformDirect(const void* erased, const Block* words,
                                 const TileKeys& /*keys*/, uint32_t blocks,
                                 void* out) {
  using S = SamplerOf<D>;
  using Word = typename S::Word;
  using Value = typename D::Value;
  constexpr size_t kLanes = Isa::kLanes<Word>;
  const S sampler = *static_cast<const S*>(erased);
  const size_t slots = blocks * sizeof(Block) / sizeof(Word);
  if constexpr (kPairsSlots<S> || kIsComplex<Value>) {
    for (size_t i = 0; i < slots; i += 2 * kLanes) {
      auto even = LoadSlots<Word, Word>(words, i);
      auto odd = LoadSlots<Word, Word>(words, i + kLanes);
      Isa::Transpose(even.raw, odd.raw);
      auto x = VariatePair<S>(even, odd);
      x[0] = sampler.Shape(x[0]);
      if constexpr (kIsComplex<Value>) {
        x[1] = sampler.ShapeImaginary(x[1]);
      } else {
        x[1] = sampler.Shape(x[1]);
      }
      Isa::Transpose(x[0].raw, x[1].raw);
      StoreValues<Value>(x[0], out, i);
      StoreValues<Value>(x[1], out, i + kLanes);
    }
  } else {
    for (size_t i = 0; i < slots; i += kLanes) {
      StoreValues<Value>(
          sampler.Shape(S::Variate(LoadSlots<Word, Word>(words, i))), out, i);
    }
  }
}

// The slots of a tile that are not finished yet.
template <typename D>
struct Leftovers {
  uint16_t slots[kTileBlocks * kValuesPerBlock<D>];
  size_t count = 0;

  template <typename Mask>
  void Add(size_t first, const Mask& done) {
    for (uint64_t bits = Isa::ToBits(!done); bits != 0; bits &= bits - 1) {
      slots[count++] = static_cast<uint16_t>(first + __builtin_ctzll(bits));
    }
  }
};

// Packs entry `t` of the chains of the given slots of a tile, so that retries
// fill whole vectors. It pads the last vector with copies.
template <typename Word>
HWY_NOINLINE void PackWords(const Block* words, const TileKeys& keys,
                            const uint16_t* slots, size_t count, uint64_t t,
                            Block* packed) {
  constexpr size_t kK = sizeof(Block) / sizeof(Word);
  HWY_ALIGN Block blocks[kGranuleBlocks];
  HWY_ALIGN Block block_keys[kGranuleBlocks];
  auto* const out = reinterpret_cast<char*>(packed);
  size_t done = 0;
  for (; done < count; done += kGranuleBlocks) {
    const auto slot = [&](size_t i) {
      return slots[std::min(done + i, count - 1)];
    };
    for (size_t i = 0; i < kGranuleBlocks; ++i) {
      blocks[i] = words[slot(i) / kK];
      if (keys.each != nullptr) block_keys[i] = keys.each[slot(i) / kK];
    }
    if (t != 0) {
      Gathered(blocks,
               {keys.shared, keys.each == nullptr ? nullptr : block_keys}, t,
               kGranuleBlocks, blocks);
    }
    for (size_t i = 0; i < kGranuleBlocks; ++i) {
      std::memcpy(
          out + (done + i) * sizeof(Word),
          reinterpret_cast<char*>(blocks + i) + slot(i) % kK * sizeof(Word),
          sizeof(Word));
    }
  }
  if (done % Isa::kLanes<uint32_t> != 0) {
    std::memcpy(out + done * sizeof(Word), out, kGranuleBlocks * sizeof(Word));
  }
}

// Makes one attempt for every slot, then another for those that failed, and so
// on until none is left.
template <typename D>
HWY_FLATTEN void TransformRetrying(const void* erased, const Block* words,
                                   const TileKeys& keys, uint32_t blocks,
                                   void* out) {
  using S = SamplerOf<D>;
  using Word = typename S::Word;
  using Lane = typename S::Lane;
  using Value = typename D::Value;
  constexpr size_t kLanes = Isa::kLanes<Lane>;
  const S sampler = *static_cast<const S*>(erased);
  const int needed = sampler.words();

  // The first words of the slots' chains, then those of the attempt.
  HWY_ALIGN Block buffers[1 + S::kMaxWords][kTileBlocks];
  const Block* chain[1 + S::kMaxWords];
  for (int t = 0; t <= S::kMaxWords; ++t) {
    chain[t] = t >= 2 && t <= needed ? buffers[t] : words;
    if (chain[t] != words) Gathered(words, keys, t - 1, blocks, buffers[t]);
  }

  Value retried[kTileBlocks * kValuesPerBlock<D>];
  Leftovers<D> pending;
  size_t count = blocks * kValuesPerBlock<D>;
  for (int attempt = 0;; ++attempt) {
    Leftovers<D> failed;
    for (size_t i = 0; i < count; i += kLanes) {
      AttemptWords<Simd<Lane>, S::kMaxWords> w;
      w.attempt = attempt;
      w.first = LoadSlots<Lane, Word>(chain[0], i);
      PHILOX_UNROLL
      for (int t = 0; t < S::kMaxWords; ++t) {
        w.words[t] = LoadSlots<Lane, Word>(chain[1 + t], i);
      }
      const auto trial = sampler.Attempt(w);
      StoreValues<Value>(trial.value, attempt == 0 ? out : retried, i);
      failed.Add(i, trial.accepted);
    }
    for (size_t i = 0; i < pending.count; ++i) {
      static_cast<Value*>(out)[pending.slots[i]] = retried[i];
    }
    // The last vector's spare lanes are no slot's.
    pending.count = 0;
    for (size_t i = 0; i < failed.count && failed.slots[i] < count; ++i) {
      pending.slots[pending.count++] =
          attempt == 0 ? failed.slots[i] : pending.slots[failed.slots[i]];
    }
    count = pending.count;
    if (count == 0) return;
    for (int t = 0; t <= needed; ++t) {
      PackWords<Word>(words, keys, pending.slots, count,
                      t == 0 ? 0 : (attempt + uint64_t{1}) * needed + t - 1,
                      buffers[t]);
      chain[t] = buffers[t];
    }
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

template <typename D>
constexpr Transform TransformOf() {
  if constexpr (kIsSame<D, BernoulliBits>) {
    return TransformPackedBits;
  } else if constexpr (kKindOf<D> == SamplerKind::kWholeBlock) {
    return nullptr;
  } else if constexpr (kIsRawBits<D>) {
    return CopyWords;
  } else {
    static_assert(sizeof(BlockValues<D>) <= kMaxBytesPerBlock);
    if constexpr (kKindOf<D> == SamplerKind::kDirect) {
      return TransformDirect<D>;
    } else {
      return TransformRetrying<D>;
    }
  }
}

template <typename... Ds>
Transform FindTransform(int catalog_index, TypeList<Ds...> /*list*/) {
  static constexpr Transform kTransforms[] = {TransformOf<Ds>()...};
  return kTransforms[catalog_index];
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

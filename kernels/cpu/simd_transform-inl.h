// Runs any listed sampler on vectors. Included once for each instruction set,
// after simd_philox-inl.h.

#include <cstddef>
#include <cstdint>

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

// The words of a tile's first attempts. Retry blocks are made when first
// needed.
template <typename S>
class FirstAttempts {
 public:
  FirstAttempts(const Block* words, const TileKeys& keys, uint32_t blocks)
      : words_(words), keys_(keys), blocks_(blocks) {}

  auto At(size_t slot, int count) {
    using Lane = typename S::Lane;
    for (; ready_ < count; ++ready_) MakeRetries();
    AttemptWords<Simd<Lane>, S::kMaxWords> attempt;
    PHILOX_UNROLL
    for (int t = 0; t < S::kMaxWords; ++t) {
      attempt.words[t] = LoadSlots<Lane, typename S::Word>(
          t != 0 && t < count ? retries_[t] : words_, slot);
    }
    attempt.first = attempt[0];
    attempt.attempt = 0;
    return attempt;
  }

 private:
  HWY_NOINLINE void MakeRetries() {
    Gathered(words_, keys_, ready_, blocks_, retries_[ready_]);
  }

  HWY_ALIGN Block retries_[S::kMaxWords][kTileBlocks];
  const Block* words_;
  const TileKeys& keys_;
  uint32_t blocks_;
  int ready_ = 1;
};

// The slots of a tile that scalar code must finish.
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

template <typename D>
HWY_FLATTEN void TransformRetrying(const void* erased, const Block* words,
                                   const TileKeys& keys, uint32_t blocks,
                                   void* out) {
  using S = SamplerOf<D>;
  const S sampler = *static_cast<const S*>(erased);
  FirstAttempts<S> attempts(words, keys, blocks);
  Leftovers<D> rejected;
  for (size_t i = 0; i < blocks * kValuesPerBlock<D>;
       i += Isa::kLanes<typename S::Lane>) {
    const auto trial = sampler.Attempt(attempts.At(i, sampler.words()));
    StoreValues<typename D::Value>(trial.value, out, i);
    rejected.Add(i, trial.accepted);
  }
  if (rejected.count != 0) {
    SettleTile<D>(erased, words, keys, rejected.slots, rejected.count, out);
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

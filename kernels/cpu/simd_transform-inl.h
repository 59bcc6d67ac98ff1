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

// Makes every slot's first attempt on vectors. The few that fail go on in
// scalar code.
template <typename D>
HWY_FLATTEN void TransformRetrying(const void* erased, const Block* words,
                                   const TileKeys& keys, uint32_t blocks,
                                   void* out) {
  using S = SamplerOf<D>;
  using Word = typename S::Word;
  using Lane = typename S::Lane;
  constexpr size_t kLanes = Isa::kLanes<Lane>;
  constexpr size_t kK = kValuesPerBlock<D>;
  const S sampler = *static_cast<const S*>(erased);

  HWY_ALIGN Block retries[S::kMaxWords][kTileBlocks];
  const Block* chain[S::kMaxWords] = {words};
  for (int t = 1; t < S::kMaxWords; ++t) {
    chain[t] = t < sampler.words() ? retries[t] : words;
    if (t < sampler.words()) Gathered(words, keys, t, blocks, retries[t]);
  }

  uint16_t rejected[kTileBlocks * kK];
  size_t rejections = 0;
  for (size_t i = 0; i < blocks * kK; i += kLanes) {
    AttemptWords<Simd<Lane>, S::kMaxWords> attempt;
    PHILOX_UNROLL
    for (int t = 0; t < S::kMaxWords; ++t) {
      attempt.words[t] = LoadSlots<Lane, Word>(chain[t], i);
    }
    attempt.first = attempt[0];
    attempt.attempt = 0;
    const auto trial = sampler.Attempt(attempt);
    StoreValues<typename D::Value>(trial.value, out, i);
    for (uint64_t bits = Isa::ToBits(!trial.accepted); bits != 0;
         bits &= bits - 1) {
      rejected[rejections++] = static_cast<uint16_t>(i + __builtin_ctzll(bits));
    }
  }
  if (rejections != 0) {
    SettleTile<D>(erased, words, keys, rejected, rejections, out);
  }
}

template <typename D>
constexpr Transform TransformOf() {
  if constexpr (kKindOf<D> == SamplerKind::kWholeBlock) {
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

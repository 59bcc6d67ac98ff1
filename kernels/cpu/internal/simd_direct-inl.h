// Runs direct samplers on vectors. Included once for each instruction set,
// after simd_isa-inl.h.

#include <cstddef>
#include <cstdint>

#include "hwy/highway.h"
#include "philox/draw.h"
#include "philox/kernels/cpu/internal/tile.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

// A sampler of single slots is one chain of steps, and needs twice as many
// registers in flight as one that has two chains.
using WideIsa = Isa::Wider;

template <typename Lane, typename Word, typename On = Isa>
inline math::Lanes<Lane, On> LoadSlots(const void* words, size_t slot) {
  return math::Lanes<Lane, On>::Of(
      On::template Load<Lane>(static_cast<const Word*>(words) + slot));
}

// ToValue on vectors. `index` counts real numbers, not complex ones.
template <typename Value, typename T, typename On>
inline void StoreValues(const math::Lanes<T, On>& x, void* out, size_t index) {
  if constexpr (kIsFloat16<Value>) {
    On::Store(math::RoundToFloat16<Value>(x).raw,
              static_cast<uint16_t*>(out) + index);
  } else if constexpr (kIsFloat<T>) {
    On::Store(x.raw, static_cast<T*>(out) + index);
  } else {
    On::Store(x.raw, static_cast<UnsignedLike<Value>*>(out) + index);
  }
}

template <typename D>
HWY_NOINLINE HWY_FLATTEN void SampleDirect(const void* erased, const Tile& tile,
                                           void* out) {
  using S = SamplerOf<D>;
  using Word = WordOf<S>;
  using Value = typename D::Value;
  constexpr size_t kLanes = Isa::kLanes<Word>;
  const S sampler = *static_cast<const S*>(erased);
  const Block* const words = tile.words;
  const size_t slots = tile.blocks * sizeof(Block) / sizeof(Word);
  if constexpr (KindOf<S>::kInPairs || kIsComplex<Value>) {
    for (size_t i = 0; i < slots; i += 2 * kLanes) {
      auto even = LoadSlots<Word, Word>(words, i);
      auto odd = LoadSlots<Word, Word>(words, i + kLanes);
      Isa::Transpose(even.raw, odd.raw);
      auto x = VariatePair<KindOf<S>>(even, odd);
      x[0] = sampler.Transform(x[0]);
      if constexpr (kIsComplex<Value>) {
        x[1] = sampler.TransformImaginary(x[1]);
      } else {
        x[1] = sampler.Transform(x[1]);
      }
      Isa::Transpose(x[0].raw, x[1].raw);
      StoreValues<Value>(x[0], out, i);
      StoreValues<Value>(x[1], out, i + kLanes);
    }
  } else {
    for (size_t i = 0; i < slots; i += WideIsa::kLanes<Word>) {
      StoreValues<Value>(sampler.Transform(KindOf<S>::Variate::From(
                             LoadSlots<Word, Word, WideIsa>(words, i))),
                         out, i);
    }
  }
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

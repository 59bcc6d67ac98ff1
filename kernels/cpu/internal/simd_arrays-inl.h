// Runs samplers on vectors of parameters. Included once for each instruction
// set, after simd_retries-inl.h.

#include <algorithm>
#include <cstddef>

#include "hwy/highway.h"
#include "philox/draw.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/scalar_kernel.h"
#include "philox/kernels/cpu/internal/tile.h"

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

// The `read` of entries `first`, `first + 1` and so on of parameter arrays.
template <typename D, typename On = Isa>
struct ReadEntries {
  template <typename T>
  using Lanes = math::Lanes<T, On>;
  D& scalars;
  const TileEntries& entries;
  size_t first;

  template <typename T>
  Lanes<T> operator()(const T& member) const {
    const T* const array = ArrayOf(member);
    return array == nullptr ? member
                            : Lanes<T>::Of(On::template Load<T>(array + first));
  }
  template <typename T>
  ComplexLanes<Lanes<T>> operator()(const Complex<T>& member) const {
    ComplexLanes<Lanes<T>> lanes = {member.re, member.im};
    if (const Complex<T>* const array = ArrayOf(member)) {
      On::LoadPairs(&array[first].re, lanes.re.raw, lanes.im.raw);
    }
    return lanes;
  }
  Lanes<uint64_t> operator()(const bool& member) const {
    const bool* const array = ArrayOf(member);
    return array == nullptr ? Lanes<uint64_t>(member ? 1 : 0)
                            : LoadSlots<uint64_t, uint8_t, On>(array, first);
  }

 private:
  template <typename T>
  const T* ArrayOf(const T& member) const {
    return static_cast<const T*>(
        entries.arrays[IndexOfMember(scalars, &member)]);
  }
};

// A `require` that only notes whether any lane broke a rule.
struct AnyBroken {
  bool any = false;

  void operator()(bool holds, const char* /*rule*/) { any |= !holds; }
  template <typename Mask>
  void operator()(const Mask& holds, const char* /*rule*/) {
    any |= Isa::Any(!holds);
  }
};

template <typename D>
HWY_FLATTEN bool AreEntriesValid(const TileEntries& entries, size_t count) {
  D scalars = FromBytes<D>(entries.scalars);
  // A distribution's parameters all have lanes of one width.
  constexpr size_t kLanes =
      Isa::kLanes<Conditional<alignof(D) == 8, double, float>>;
  AnyBroken broken;
  for (size_t i = 0; i < count; i += kLanes) {
    const ReadEntries<D> read = {scalars, entries, i};
    RequireLimits(scalars, read, broken);
    RequireConstraints(scalars, read, broken);
  }
  return !broken.any;
}

// A distribution of a direct sampler's standard variates, as they are.
template <typename KindType>
struct BareVariates {
  using Kind = KindType;
  using Value = FloatLike<typename Kind::Word>;

  template <typename F>
  F Transform(F variate) const {
    return variate;
  }
};

// The variates come first, in a pass that distributions share.
template <typename D>
HWY_FLATTEN void SampleDirectWithArrays(const void* erased, const Tile& tile,
                                        void* out) {
  using Variates = BareVariates<KindOf<SamplerOf<D>>>;
  using T = typename Variates::Value;
  using Value = typename D::Value;
  const OffStack<Array<T, kTileBlocks * kValuesPerBlock<Variates>>> buffer;
  const T* const variates = buffer->elements;
  const Variates bare;
  SampleDirect<Variates>(&bare, tile, buffer->elements);

  const TileEntries entries = *static_cast<const TileEntries*>(erased);
  D scalars = FromBytes<D>(entries.scalars);
  const size_t count = tile.blocks * kValuesPerBlock<D>;
  for (size_t i = 0; i < count; i += Isa::kLanes<T>) {
    const auto sampler = scalars.Prepare(ReadEntries<D>{scalars, entries, i});
    if constexpr (kIsComplex<Value>) {
      Simd<T> re;
      Simd<T> im;
      Isa::LoadPairs(variates + 2 * i, re.raw, im.raw);
      Isa::StorePairs(sampler.Transform(re).raw,
                      sampler.TransformImaginary(im).raw,
                      static_cast<T*>(out) + 2 * i);
    } else {
      StoreValues<Value>(
          sampler.Transform(Simd<T>::Of(Isa::Load<T>(variates + i))), out, i);
    }
  }
}

// The words of a tile's first tries. Retry blocks are made when first needed.
template <typename S>
class FirstTryWords {
 public:
  explicit FirstTryWords(const Tile& tile) : tile_(tile) {}

  // The first `count` words of the slots from `slot` on.
  FirstTryWordsOf<S, Isa> At(size_t slot, int count) {
    for (; ready_ < count; ++ready_) tile_.Retry(ready_, retries_[ready_]);
    FirstTryWordsOf<S, Isa> w;
    PHILOX_UNROLL
    for (int t = 0; t < KindOf<S>::kMaxWords; ++t) {
      w.words[t] = LoadSlots<LaneOf<S>, WordOf<S>>(
          t != 0 && t < count ? retries_[t] : tile_.words, slot);
    }
    w.attempt = 0;
    return w;
  }

 private:
  HWY_ALIGN Block retries_[KindOf<S>::kMaxWords][kTileBlocks];
  const Tile& tile_;
  int ready_ = 1;
};

// Slots whose first try fails are finished in scalar code. Their later attempts
// read a different part of the chain in each lane.
template <typename D>
HWY_FLATTEN void SampleRetryingWithArrays(const void* erased, const Tile& tile,
                                          void* out) {
  const TileEntries entries = *static_cast<const TileEntries*>(erased);
  D scalars = FromBytes<D>(entries.scalars);
  using S = decltype(scalars.Prepare(Instance<ReadEntries<D>>()));
  const OffStack<FirstTryWords<S>> words(tile);
  const OffStack<FailedSlots<D>> failed;
  const size_t count = tile.blocks * kValuesPerBlock<D>;
  for (size_t i = 0; i < count; i += Isa::kLanes<LaneOf<S>>) {
    const S sampler = scalars.Prepare(ReadEntries<D>{scalars, entries, i});
    const auto trial =
        sampler.Attempt(words->At(i, CountFirstTryWords(sampler)));
    StoreValues<typename D::Value>(trial.value, out, i);
    failed->Add(i, trial.accepted);
  }
  if (failed->count != 0) {
    RedoSlots<D>(*static_cast<const TileEntries*>(erased), tile, failed->slots,
                 failed->count, out);
  }
}

// AttemptEach, with an entry for each slot.
template <typename D>
HWY_NOINLINE HWY_FLATTEN void AttemptEachWithArrays(const TileEntries entries,
                                                    const void* const* chain,
                                                    size_t count, void* out,
                                                    FailedSlots<D>& failed) {
  using S = SamplerOf<D>;
  using On = Conditional<(sizeof(S) > kLargestSamplerInRegisters),
                         Isa::Narrowest, Isa>;
  D scalars = FromBytes<D>(entries.scalars);
  failed.count = 0;
  for (size_t i = 0; i < count; i += On::template kLanes<LaneOf<S>>) {
    const auto trial = scalars.Prepare(ReadEntries<D, On>{scalars, entries, i})
                           .Attempt(LoadAttempt<S, false, On>(chain, i, 0));
    StoreValues<typename D::Value>(trial.value, out, i);
    failed.Add(i, trial.accepted);
  }
  failed.KeepBelow(count);
}

// For FirstTry::kLikeTheRest. The entries of failed slots are packed like their
// words.
template <typename D>
void SampleRetryingInLanes(const void* erased, const Tile& tile, void* out) {
  using Word = WordOf<SamplerOf<D>>;
  constexpr int kWords = KindOf<SamplerOf<D>>::kMaxWords;
  static_assert(alignof(D) == sizeof(Word),
                "Parameters must be as wide as words.");
  const auto& entries = *static_cast<const TileEntries*>(erased);
  const OffStack<FirstChain<kWords>> chain(tile, kWords);
  const OffStack<FailedSlots<D>> failed;
  const OffStack<Array<Array<Word, kRetriedSlots>, kMaxParameters>> packed;
  AttemptEachWithArrays<D>(entries, chain->words,
                           tile.blocks * kValuesPerBlock<D>, out, *failed);
  RetryUntilAccepted(
      *failed, {tile, chain->words, kWords}, kWords, out,
      [&](const uint16_t* slots, const void* const* words, size_t count,
          int /*attempt*/, void* values, FailedSlots<D>& again) {
        TileEntries some = entries;
        for (int p = 0; p < kMaxParameters; ++p) {
          if (entries.arrays[p] == nullptr) continue;
          for (size_t i = 0; i < count; i += kTileAlignment) {
            PackSome<Word>(entries.arrays[p], slots + i, i,
                           (*packed)[p].elements);
          }
          some.arrays[p] = (*packed)[p].elements;
        }
        AttemptEachWithArrays<D>(some, words, count, values, again);
      });
}

// For a distribution that packs eight draws of D::Bit to a byte.
template <typename D, bool kWithArrays>
void SamplePackedBits(const void* erased, const Tile& tile, void* out) {
  using Bit = typename D::Bit;
  const OffStack<Array<uint64_t, kTileBlocks>> bools;
  if constexpr (kWithArrays) {
    const OffStack<Array<Array<double, 8>, kTileBlocks>> chances;
    const auto* const given = static_cast<const double*>(
        static_cast<const TileEntries*>(erased)->arrays[0]);
    for (uint32_t i = 0; i < tile.blocks; ++i) {
      std::fill_n(chances->elements[i].elements, 8, given[i]);
    }
    const Bit unused;
    const TileEntries entries = {&unused, {chances->elements}};
    SampleRetryingWithArrays<Bit>(&entries, tile, bools->elements);
  } else {
    SampleRetrying<PreparedOf<Bit>>(
        &static_cast<const SamplerOf<D>*>(erased)->bit, tile, bools->elements);
  }
  for (uint32_t i = 0; i < tile.blocks; ++i) {
    // The product moves bit 8 b to bit 56 + b.
    static_cast<uint8_t*>(out)[i] =
        (bools->elements[i] * 0x0102040810204080) >> 56;
  }
}

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Runs a sampler of any kind on the slots of one block, in scalar code.

#ifndef PHILOX_INTERNAL_SLOTS_H_
#define PHILOX_INTERNAL_SLOTS_H_

#include "philox/block.h"
#include "philox/internal/sampler_traits.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/parameters.h"
#include "philox/portability.h"
#include "philox/sampler.h"
#include "philox/value_types.h"

namespace philox::internal {

// A sampler's result in the output's type.
template <typename Value, typename T>
PHILOX_FORCE_INLINE Value ToValue(math::Exact<T> x) {
  if constexpr (kIsFloat16<Value>) {
    return math::RoundPairToFloat16<Value>(x, 0)[0];
  } else {
    return static_cast<Value>(x.raw);
  }
}

// Value `side` of a pair of variates; a complex value takes both.
template <typename Value, typename S, typename F>
PHILOX_FORCE_INLINE Value TransformPair(const S& sampler,
                                        const Array<F, 2>& pair, int side) {
  if constexpr (kIsComplex<Value>) {
    return {sampler.Transform(pair[0]).raw,
            sampler.TransformImaginary(pair[1]).raw};
  } else {
    return ToValue<Value>(sampler.Transform(Pick(pair, side)));
  }
}

// Reads the words of attempt `words.attempt`; `chain(t)` is word t of the
// chain.
template <typename S, typename Chain>
PHILOX_FORCE_INLINE void ReadAttempt(const S& sampler, const Chain& chain,
                                     AttemptWordsOf<S>& words) {
  const int count = CountWords(sampler);
  PHILOX_UNROLL
  for (int i = 0; i < KindOf<S>::kMaxWords; ++i) {
    if (i < count) words.words[i] = chain(int64_t{words.attempt} * count + i);
  }
}

// The scalar retry loop. It starts with the attempt in `words`, and has no
// limit.
template <typename Value, typename S, typename Chain>
PHILOX_FORCE_INLINE Value AttemptUntilAccepted(const S& sampler,
                                               AttemptWordsOf<S> words,
                                               const Chain& chain) {
  while (true) {
    const auto trial = sampler.Attempt(words);
    if (trial.accepted) return ToValue<Value>(trial.value);
    ++words.attempt;
    ReadAttempt(sampler, chain, words);
  }
}

// Words 1, 2, ... of a slot's chain.
template <typename S>
struct RetryChain {
  Block own;
  uint64_t key;
  int slot;

  PHILOX_FORCE_INLINE LaneOf<S> operator()(int64_t t) const {
    return SlotOf<WordOf<S>>(RetryBlock(own, key, t), slot);
  }
};

// The value of a slot whose first attempt is known to have failed.
template <typename Value, typename S>
PHILOX_FORCE_INLINE Value RetryRejected(const S& sampler, const Block& own,
                                        uint64_t key, int slot) {
  const RetryChain<S> chain = {own, key, slot};
  AttemptWordsOf<S> words = {{}, 1};
  ReadAttempt(sampler, chain, words);
  return AttemptUntilAccepted<Value>(sampler, words, chain);
}

// Holds the work that a block's slots share. At(sampler, slot) gives a value;
// each slot may bring its own sampler, as arrays of parameters need.
template <typename D, SamplerKind = kKindOf<D>>
class Slots;

template <typename D>
class Slots<D, SamplerKind::kDirect> {
  using S = SamplerOf<D>;
  using Word = WordOf<S>;
  static constexpr int kPairs = sizeof(Block) / sizeof(Word) / 2;
  static constexpr int kValuesPerPair = kValuesPerBlock<D> / kPairs;

  PHILOX_FORCE_INLINE static auto PairAt(const Block& words, int pair) {
    return VariatePair<KindOf<S>, ExactWord<S>>(
        SlotOf<Word>(words, 2 * pair), SlotOf<Word>(words, 2 * pair + 1));
  }

 public:
  PHILOX_FORCE_INLINE explicit Slots(const Source& source) {
    PHILOX_UNROLL
    for (int i = 0; i < kPairs; ++i) pairs_[i] = PairAt(source.words, i);
  }

  PHILOX_FORCE_INLINE typename D::Value At(const S& sampler, int slot) const {
    return TransformPair<typename D::Value>(
        sampler, Pick(pairs_, slot / kValuesPerPair), slot % kValuesPerPair);
  }

  PHILOX_FORCE_INLINE BlockValues<D> All(const S& sampler) const {
    BlockValues<D> values;
    PHILOX_UNROLL
    for (int i = 0; i < kValuesPerBlock<D>; ++i) {
      if constexpr (kIsFloat16<typename D::Value>) {
        values[i] = math::RoundPairToFloat16<typename D::Value>(
            sampler.Transform(pairs_[i / 2][0]),
            sampler.Transform(pairs_[i / 2][1]))[i % 2];
      } else {
        values[i] = At(sampler, i);
      }
    }
    return values;
  }

  // The same value as At, with no work spent on other slots.
  PHILOX_FORCE_INLINE static typename D::Value Only(const S& sampler,
                                                    const Block& words,
                                                    int slot) {
    if constexpr (KindOf<S>::kInPairs || kValuesPerPair == 1) {
      return TransformPair<typename D::Value>(
          sampler, PairAt(words, slot / kValuesPerPair), slot % kValuesPerPair);
    } else {
      return ToValue<typename D::Value>(sampler.Transform(
          KindOf<S>::Variate::From(ExactWord<S>(SlotOf<Word>(words, slot)))));
    }
  }

 private:
  Array<decltype(VariatePair<KindOf<S>>(Instance<ExactWord<S>>(),
                                        Instance<ExactWord<S>>())),
        kPairs>
      pairs_;
};

template <typename D>
class Slots<D, SamplerKind::kRetrying> {
  using S = SamplerOf<D>;

 public:
  PHILOX_FORCE_INLINE explicit Slots(const Source& source)
      : blocks_{source.words}, key_(source.state.key) {}

  PHILOX_FORCE_INLINE AttemptWordsOf<S> FirstAttempt(const S& sampler,
                                                     int slot) {
    AttemptWordsOf<S> words = {};
    const int count = CountWords(sampler);
    PHILOX_UNROLL
    for (int t = 0; t < KindOf<S>::kMaxWords; ++t) {
      if (t >= ready_ && t < count) {
        blocks_[t] = RetryBlock(blocks_[0], key_, t);
      }
      words.words[t] = SlotOf<WordOf<S>>(blocks_[t], slot);
    }
    ready_ = count > ready_ ? count : ready_;
    return words;
  }

  PHILOX_FORCE_INLINE typename D::Value At(const S& sampler, int slot) {
    return AttemptUntilAccepted<typename D::Value>(
        sampler, FirstAttempt(sampler, slot),
        RetryChain<S>{blocks_[0], key_, slot});
  }

  // The slots share one copy of the retry loop, which few of them enter.
  PHILOX_FORCE_INLINE BlockValues<D> All(const S& sampler) {
    using Value = typename D::Value;
    BlockValues<D> values;
    uint32_t rejected = 0;
    PHILOX_UNROLL
    for (int slot = 0; slot < kValuesPerBlock<D>; ++slot) {
      const auto trial = sampler.Attempt(FirstAttempt(sampler, slot));
      values[slot] = ToValue<Value>(trial.value);
      if (!trial.accepted) rejected |= 1u << slot;
    }
    for (int slot = 0; rejected != 0; ++slot, rejected >>= 1) {
      if (rejected % 2 == 0) continue;
      const auto value = RetryRejected<Value>(sampler, blocks_[0], key_, slot);
      PHILOX_UNROLL
      for (int i = 0; i < kValuesPerBlock<D>; ++i) {
        values[i] = i == slot ? value : values[i];
      }
    }
    return values;
  }

 private:
  // The block and its first retry blocks, of which ready_ are computed.
  Array<Block, KindOf<S>::kMaxWords> blocks_;
  uint64_t key_;
  int ready_ = 1;
};

template <typename D>
class Slots<D, SamplerKind::kWholeBlock> {
 public:
  PHILOX_FORCE_INLINE explicit Slots(const Source& source) : source_(source) {}

  PHILOX_FORCE_INLINE typename D::Value At(const SamplerOf<D>& sampler,
                                           int slot) const {
    return Pick(sampler.Values(source_), slot);
  }

 private:
  Source source_;
};

template <typename D>
PHILOX_FORCE_INLINE BlockValues<D> SampleBlock(const SamplerOf<D>& sampler,
                                               const Source& source) {
  if constexpr (kIsWholeBlock<D>) {
    return sampler.Values(source);
  } else {
    return Slots<D>(source).All(sampler);
  }
}

template <typename D>
PHILOX_FORCE_INLINE typename D::Value SampleSlot(const SamplerOf<D>& sampler,
                                                 const Source& source,
                                                 int slot) {
  if constexpr (kIsDirect<D>) {
    return Slots<D>::Only(sampler, source.words, slot);
  } else {
    return Slots<D>(source).At(sampler, slot);
  }
}

// The same from a distribution, with the marker if it is not valid.
template <typename D>
PHILOX_FORCE_INLINE BlockValues<D> SampleBlockIfValid(const D& distribution,
                                                      const Source& source) {
  if (IsValid(distribution)) {
    return SampleBlock<D>(Prepare(distribution), source);
  }
  BlockValues<D> values;
  PHILOX_UNROLL
  for (int i = 0; i < kValuesPerBlock<D>; ++i) {
    values[i] = InvalidValue<typename D::Value>();
  }
  return values;
}

template <typename D>
PHILOX_FORCE_INLINE typename D::Value SampleSlotIfValid(const D& distribution,
                                                        const Source& source,
                                                        int slot) {
  return IsValid(distribution)
             ? SampleSlot<D>(Prepare(distribution), source, slot)
             : InvalidValue<typename D::Value>();
}

}  // namespace philox::internal

#endif  // PHILOX_INTERNAL_SLOTS_H_

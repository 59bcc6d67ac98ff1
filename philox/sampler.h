// What a distribution supplies, and how a block's words become its values.
//
// A distribution is a trivially copyable struct of parameters (see
// philox/parameters.h) with a `Value` type. Its optional `Prepare()` does the
// work that depends on the parameters alone and returns a sampler; without
// one, the distribution is its own sampler. A sampler is one of three kinds.
//
// Direct: each slot's word makes a variate, and the parameters shape it.
//   using Word = uint32_t;                   // A slot; k = 16 / sizeof(Word).
//   static F Variate(U word);                // Or, from two slots at once:
//   static Array<F, 2> Variates(U, U);
//   F Shape(F variate) const;                // And ShapeImaginary, if complex.
//
// Retrying: an attempt may fail, and the next gets fresh words.
//   using Word = uint32_t;
//   using Lane = uint64_t;                   // Words arrive widened to this.
//   static constexpr int kMaxWords = 2;
//   int words() const;                       // How many an attempt reads.
//   Trial<V> Attempt(const AttemptWords<U, kMaxWords>&) const;
// It may add a guess: a cheaper first attempt, which large fills try before the
// real one. It may fail where that would not, but never gives another value.
//   static constexpr int kWordsThatGuessSpares = 0;  // The last so many.
//   Trial<V> Attempt(const GuessWords<U, kMaxWords>&) const;
//
// Whole-block: plain scalar code, and the easiest to write.
//   Array<Value, k> Values(const Source&) const;
//
// U, F and V are math::Lanes, so the first two kinds are also SIMD code. For
// arrays of parameters to run as SIMD too, a distribution whose parameters are
// floats as wide as its values, or doubles for integer values, may add:
//   static constexpr int kLaneParameters = 2;
//   static SamplerOn<F> PrepareLanes(const Array<F, 2>& parameters);

#ifndef PHILOX_SAMPLER_H_
#define PHILOX_SAMPLER_H_

#include "philox/block.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/state.h"
#include "philox/value_types.h"

namespace philox {

// Block `index` of `state`.
struct Source {
  Block words;
  State state;
  uint64_t index;

  PHILOX_FORCE_INLINE static constexpr Source At(const State& state,
                                                 uint64_t index) {
    return {BlockAt(state, index), state, index};
  }

  // More bits for the same elements, for t = 1, 2, ...
  PHILOX_FORCE_INLINE constexpr Block Retry(int64_t t) const {
    return RetryBlock(words, state.key, t);
  }
};

// A slot's chain is its word in its own block, then in retry blocks 1, 2, ...
// With n = words(), attempt a reads entries a n to a n + n - 1.
template <typename U, int kMaxWords, bool kGuess = false>
struct AttemptWords {
  Array<U, kMaxWords> words;
  int attempt;

  PHILOX_FORCE_INLINE U operator[](int i) const { return words[i]; }
};
template <typename U, int kMaxWords>
using GuessWords = AttemptWords<U, kMaxWords, true>;

template <typename V>
struct Trial {
  V value;
  typename V::Mask accepted;
};

namespace internal {

template <typename D, typename = void>
inline constexpr bool kHasPrepare = false;
template <typename D>
inline constexpr bool kHasPrepare<D, Void<decltype(Instance<D>().Prepare())>> =
    true;

template <typename D>
PHILOX_FORCE_INLINE auto Prepare(const D& distribution) {
  if constexpr (kHasPrepare<D>) {
    return distribution.Prepare();
  } else {
    return distribution;
  }
}

template <typename D>
using SamplerOf = decltype(Prepare(Instance<D>()));

template <typename S, typename = void>
inline constexpr bool kGuesses = false;
template <typename S>
inline constexpr bool kGuesses<S, Void<decltype(S::kWordsThatGuessSpares)>> =
    true;

// How many words a large fill's first try reads: the guess's, if there is one.
template <typename S>
PHILOX_FORCE_INLINE int WordsOfFirstTry(const S& sampler) {
  if constexpr (kGuesses<S>) {
    return sampler.words() - S::kWordsThatGuessSpares;
  } else {
    return sampler.words();
  }
}

enum class SamplerKind { kDirect, kRetrying, kWholeBlock };

template <typename S, typename = void>
inline constexpr bool kHasWord = false;
template <typename S>
inline constexpr bool kHasWord<S, Void<typename S::Word>> = true;

template <typename S, typename = void>
inline constexpr bool kRetries = false;
template <typename S>
inline constexpr bool kRetries<S, Void<typename S::Lane>> = true;

template <typename D>
inline constexpr SamplerKind kKindOf =
    kRetries<SamplerOf<D>>   ? SamplerKind::kRetrying
    : kHasWord<SamplerOf<D>> ? SamplerKind::kDirect
                             : SamplerKind::kWholeBlock;

template <typename S>
using ExactWord = math::Exact<typename S::Word>;

template <typename S, typename = void>
inline constexpr bool kPairsSlots = false;
template <typename S>
inline constexpr bool
    kPairsSlots<S, Void<decltype(S::Variates(Instance<ExactWord<S>>(),
                                             Instance<ExactWord<S>>()))>> =
        true;

template <typename D>
PHILOX_FORCE_INLINE constexpr int CountValuesPerBlock() {
  using S = SamplerOf<D>;
  if constexpr (kKindOf<D> == SamplerKind::kWholeBlock) {
    return decltype(Instance<S>().Values(Instance<Source>()))::size();
  } else {
    return sizeof(Block) / sizeof(typename S::Word) /
           (kIsComplex<typename D::Value> ? 2 : 1);
  }
}

}  // namespace internal

// The contract's k: element i is slot i % k of block i / k.
template <typename D>
inline constexpr int kValuesPerBlock = internal::CountValuesPerBlock<D>();

// One block's values.
template <typename D>
using BlockValues = Array<typename D::Value, kValuesPerBlock<D>>;

namespace internal {

// A sampler's result in the output's type.
template <typename Value, typename T>
PHILOX_FORCE_INLINE Value ToValue(math::Exact<T> x) {
  if constexpr (kIsFloat16<Value>) {
    return math::RoundPairToFloat16<Value>(x, 0)[0];
  } else {
    return static_cast<Value>(x.raw);
  }
}

// The variates of two neighbouring slots of a direct sampler.
template <typename S, typename U>
PHILOX_FORCE_INLINE auto VariatePair(U even, U odd) {
  if constexpr (kPairsSlots<S>) {
    return S::Variates(even, odd);
  } else {
    return Array<decltype(S::Variate(even)), 2>{S::Variate(even),
                                                S::Variate(odd)};
  }
}

// Value `side` of a pair of variates; a complex value takes both.
template <typename Value, typename S, typename F>
PHILOX_FORCE_INLINE Value ShapePair(const S& sampler, const Array<F, 2>& pair,
                                    int side) {
  if constexpr (kIsComplex<Value>) {
    return {sampler.Shape(pair[0]).raw, sampler.ShapeImaginary(pair[1]).raw};
  } else {
    return ToValue<Value>(sampler.Shape(Pick(pair, side)));
  }
}

template <typename S>
using ScalarAttemptWords =
    AttemptWords<math::Exact<typename S::Lane>, S::kMaxWords>;

// Reads the words of attempt `words.attempt`; `chain(t)` is entry t.
template <typename S, typename Chain>
PHILOX_FORCE_INLINE void ReadAttempt(const S& sampler, const Chain& chain,
                                     ScalarAttemptWords<S>& words) {
  const int count = sampler.words();
  PHILOX_UNROLL
  for (int i = 0; i < S::kMaxWords; ++i) {
    if (i < count) words.words[i] = chain(int64_t{words.attempt} * count + i);
  }
}

// The one retry loop. It starts with the attempt in `words`, and has no limit.
template <typename Value, typename S, typename Chain>
PHILOX_FORCE_INLINE Value Settle(const S& sampler, ScalarAttemptWords<S> words,
                                 const Chain& chain) {
  while (true) {
    const auto trial = sampler.Attempt(words);
    if (trial.accepted) return ToValue<Value>(trial.value);
    ++words.attempt;
    ReadAttempt(sampler, chain, words);
  }
}

// Entries 1, 2, ... of a slot's chain.
template <typename S>
struct RetryChain {
  Block own;
  uint64_t key;
  int slot;

  PHILOX_FORCE_INLINE typename S::Lane operator()(int64_t t) const {
    return SlotOf<typename S::Word>(RetryBlock(own, key, t), slot);
  }
};

// The value of a slot whose first attempt is known to have failed.
template <typename Value, typename S>
PHILOX_FORCE_INLINE Value SettleRejected(const S& sampler, const Block& own,
                                         uint64_t key, int slot) {
  const RetryChain<S> chain = {own, key, slot};
  ScalarAttemptWords<S> words = {{}, 1};
  ReadAttempt(sampler, chain, words);
  return Settle<Value>(sampler, words, chain);
}

// Holds the work that a block's slots share. At(sampler, slot) gives a value;
// each slot may bring its own sampler, as arrays of parameters need.
template <typename D, SamplerKind = kKindOf<D>>
class Slots;

template <typename D>
class Slots<D, SamplerKind::kDirect> {
  using S = SamplerOf<D>;
  using Word = typename S::Word;
  static constexpr int kPairs = sizeof(Block) / sizeof(Word) / 2;
  static constexpr int kValuesPerPair = kValuesPerBlock<D> / kPairs;

  PHILOX_FORCE_INLINE static auto PairAt(const Block& words, int pair) {
    return VariatePair<S, ExactWord<S>>(SlotOf<Word>(words, 2 * pair),
                                        SlotOf<Word>(words, 2 * pair + 1));
  }

 public:
  PHILOX_FORCE_INLINE explicit Slots(const Source& source) {
    PHILOX_UNROLL
    for (int i = 0; i < kPairs; ++i) pairs_[i] = PairAt(source.words, i);
  }

  PHILOX_FORCE_INLINE typename D::Value At(const S& sampler, int slot) const {
    return ShapePair<typename D::Value>(
        sampler, Pick(pairs_, slot / kValuesPerPair), slot % kValuesPerPair);
  }

  PHILOX_FORCE_INLINE BlockValues<D> All(const S& sampler) const {
    BlockValues<D> values;
    PHILOX_UNROLL
    for (int i = 0; i < kValuesPerBlock<D>; ++i) {
      if constexpr (kIsFloat16<typename D::Value>) {
        values[i] = math::RoundPairToFloat16<typename D::Value>(
            sampler.Shape(pairs_[i / 2][0]),
            sampler.Shape(pairs_[i / 2][1]))[i % 2];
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
    if constexpr (kPairsSlots<S> || kValuesPerPair == 1) {
      return ShapePair<typename D::Value>(
          sampler, PairAt(words, slot / kValuesPerPair), slot % kValuesPerPair);
    } else {
      return ToValue<typename D::Value>(
          sampler.Shape(S::Variate(ExactWord<S>(SlotOf<Word>(words, slot)))));
    }
  }

 private:
  Array<decltype(VariatePair<S>(Instance<ExactWord<S>>(),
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

  PHILOX_FORCE_INLINE ScalarAttemptWords<S> FirstAttempt(const S& sampler,
                                                         int slot) {
    ScalarAttemptWords<S> words = {};
    const int count = sampler.words();
    PHILOX_UNROLL
    for (int t = 0; t < S::kMaxWords; ++t) {
      if (t >= ready_ && t < count) {
        blocks_[t] = RetryBlock(blocks_[0], key_, t);
      }
      words.words[t] = SlotOf<typename S::Word>(blocks_[t], slot);
    }
    ready_ = count > ready_ ? count : ready_;
    return words;
  }

  PHILOX_FORCE_INLINE typename D::Value At(const S& sampler, int slot) {
    return Settle<typename D::Value>(sampler, FirstAttempt(sampler, slot),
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
      const auto value = SettleRejected<Value>(sampler, blocks_[0], key_, slot);
      PHILOX_UNROLL
      for (int i = 0; i < kValuesPerBlock<D>; ++i) {
        values[i] = i == slot ? value : values[i];
      }
    }
    return values;
  }

 private:
  // The block and its first retry blocks, of which ready_ are computed.
  Array<Block, S::kMaxWords> blocks_;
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
  if constexpr (kKindOf<D> == SamplerKind::kWholeBlock) {
    return sampler.Values(source);
  } else {
    return Slots<D>(source).All(sampler);
  }
}

template <typename D>
PHILOX_FORCE_INLINE typename D::Value SampleSlot(const SamplerOf<D>& sampler,
                                                 const Source& source,
                                                 int slot) {
  if constexpr (kKindOf<D> == SamplerKind::kDirect) {
    return Slots<D>::Only(sampler, source.words, slot);
  } else {
    return Slots<D>(source).At(sampler, slot);
  }
}

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_SAMPLER_H_

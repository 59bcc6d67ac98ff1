// How to write a distribution. docs/extending.md has whole examples.
//
// A distribution is a trivially copyable struct of parameters (see
// philox/parameters.h) with a `Value` type. Its Prepare does the work that
// depends on the parameters alone, and returns a sampler:
//
//   template <typename Read>
//   PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
//     return Sampler<decltype(read(scale))>{read(scale)};
//   }
//
// `read(member)` gives a parameter as math::Lanes: one lane for a scalar, and
// many for the entries of an array. So one Prepare serves both. A distribution
// with no Prepare is its own sampler.
//
// A sampler turns random words into values. It declares how with
// `using Kind = ...`, as one of the three kinds below. The first two compute on
// math::Lanes too, which makes the same code scalar, SIMD and CUDA code.

#ifndef PHILOX_SAMPLER_H_
#define PHILOX_SAMPLER_H_

#include "philox/block.h"
#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/state.h"

namespace philox {

// The unsigned integer that is as wide as T.
template <typename T>
using WordFor = internal::UnsignedLike<T>;

enum class SamplerKind { kDirect, kRetrying, kWholeBlock };

// Each slot's word makes a standard variate, which the sampler then transforms
// by its parameters. A block has 16 / sizeof(Word) slots.
//
//   static F Variate::From(U word);
//   F Sampler::Transform(F variate) const;
//
// A complex value takes two slots, and TransformImaginary for the second.
template <typename WordType, typename VariateType>
struct Direct {
  static constexpr SamplerKind kKind = SamplerKind::kDirect;
  static constexpr bool kInPairs = false;
  using Word = WordType;
  using Variate = VariateType;
};

// The same where two slots make two variates together, as in Box-Muller.
//
//   static Array<F, 2> Variate::From(U even, U odd);
template <typename WordType, typename VariateType>
struct DirectInPairs : Direct<WordType, VariateType> {
  static constexpr bool kInPairs = true;
};

// Large fills can start with a fast try: a cheaper form of the first attempt,
// such as a squeeze. It may fail where the attempt would not, and the attempt
// is then made after all. It must never accept another value.
//
// kLikeTheRest says that all attempts are alike: each reads kMaxWords words,
// and ignores its number. With arrays of parameters, a CPU then retries as SIMD
// too, which pays if many attempts fail.
enum class FirstTry { kAttempt, kFast, kLikeTheRest };

// An attempt may fail, and the next one then gets fresh words. They arrive
// widened to lanes of type Lane.
//
//   Trial<V> Attempt(const AttemptWords<U, kMaxWords>&) const;
//
// One that reads fewer words for some parameters may say so, and then gets only
// those:
//
//   int words() const;
//
// FirstTry::kFast adds:
//
//   int fast_words() const;
//   Trial<V> Attempt(const FastWords<U, kMaxWords>&) const;
//
// Unless it is kLikeTheRest, a sampler whose parameters have many lanes is
// asked only for its first try. Its words() is the most that any lane reads.
template <typename WordType, int kMostWords,
          FirstTry kFirstTry = FirstTry::kAttempt, typename LaneType = WordType>
struct Retrying {
  static constexpr SamplerKind kKind = SamplerKind::kRetrying;
  static constexpr int kMaxWords = kMostWords;
  static constexpr bool kHasFastTry = kFirstTry == FirstTry::kFast;
  static constexpr bool kRetriesInLanes = kFirstTry == FirstTry::kLikeTheRest;
  using Word = WordType;
  using Lane = LaneType;
};

// Plain scalar code makes all k values of a block. It is the easiest kind to
// write, and the kind of a sampler that declares none.
//
//   Array<Value, k> Values(const Source&) const;
//
// One that reads on from its source's state says how many blocks it may read.
template <uint32_t kBlocks = 1>
struct WholeBlock {
  static constexpr SamplerKind kKind = SamplerKind::kWholeBlock;
  static constexpr uint32_t kBlocksRead = kBlocks;
};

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

// The words of one attempt. A slot's chain is its word in its own block, then
// in retry blocks 1, 2, ... With n = words(), attempt a reads words a n to
// a n + n - 1 of the chain.
template <typename U, int kMaxWords, bool kFast = false>
struct AttemptWords {
  Array<U, kMaxWords> words;
  int attempt;

  PHILOX_FORCE_INLINE U operator[](int i) const { return words[i]; }

  // The words from kFirst on, for a sampler that this one is built on.
  template <int kFirst, int kCount>
  PHILOX_FORCE_INLINE AttemptWords<U, kCount, kFast> Part() const {
    static_assert(kFirst + kCount <= kMaxWords);
    AttemptWords<U, kCount, kFast> part;
    PHILOX_UNROLL
    for (int i = 0; i < kCount; ++i) part.words[i] = words[kFirst + i];
    part.attempt = attempt;
    return part;
  }
};

template <typename U, int kMaxWords>
using FastWords = AttemptWords<U, kMaxWords, true>;

using math::Trial;

}  // namespace philox

#endif  // PHILOX_SAMPLER_H_

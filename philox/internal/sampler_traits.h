// Reads what a distribution declares by the protocol of philox/sampler.h, and
// turns a mistake in it into a plain message.

#ifndef PHILOX_INTERNAL_SAMPLER_TRAITS_H_
#define PHILOX_INTERNAL_SAMPLER_TRAITS_H_

#include "philox/internal/rules.h"
#include "philox/math/lanes.h"
#include "philox/portability.h"
#include "philox/sampler.h"
#include "philox/value_types.h"

namespace philox {
namespace internal {

template <typename D>
using CallsPrepare = decltype(Instance<const D>().Prepare(ReadScalar{}));
template <typename D>
inline constexpr bool kHasPrepare = kCompiles<CallsPrepare, D>;

// The sampler for a distribution's own, scalar parameters.
template <typename D>
PHILOX_FORCE_INLINE auto Prepare(const D& distribution) {
  if constexpr (kHasPrepare<D>) {
    return distribution.Prepare(ReadScalar{});
  } else {
    return distribution;
  }
}

template <typename D>
using SamplerOf = decltype(Prepare(Instance<D>()));

template <typename S, typename = void>
struct DeclaredKind {
  using Type = WholeBlock<>;
};
template <typename S>
struct DeclaredKind<S, Void<typename S::Kind>> {
  using Type = typename S::Kind;
};
template <typename S>
using KindOf = typename DeclaredKind<S>::Type;

template <typename S>
using WordOf = typename KindOf<S>::Word;
template <typename S>
using ExactWord = math::Exact<WordOf<S>>;
template <typename S>
using LaneOf = typename KindOf<S>::Lane;

// These take a distribution.
template <typename D>
inline constexpr SamplerKind kKindOf = KindOf<SamplerOf<D>>::kKind;
template <typename D>
inline constexpr bool kIsDirect = kKindOf<D> == SamplerKind::kDirect;
template <typename D>
inline constexpr bool kIsRetrying = kKindOf<D> == SamplerKind::kRetrying;
template <typename D>
inline constexpr bool kIsWholeBlock = kKindOf<D> == SamplerKind::kWholeBlock;
template <typename D, bool = kIsRetrying<D>>
inline constexpr bool kHasFastTry = false;
template <typename D>
inline constexpr bool kHasFastTry<D, true> = KindOf<SamplerOf<D>>::kHasFastTry;

// The words of an attempt, and of a large fill's first try.
template <typename S, typename Isa = math::ScalarIsa>
using AttemptWordsOf =
    AttemptWords<math::Lanes<LaneOf<S>, Isa>, KindOf<S>::kMaxWords>;
template <typename S, typename Isa>
using FirstTryWordsOf =
    AttemptWords<math::Lanes<LaneOf<S>, Isa>, KindOf<S>::kMaxWords,
                 KindOf<S>::kHasFastTry>;

template <typename S>
using CallsWords = decltype(Instance<S>().words());

template <typename S>
PHILOX_FORCE_INLINE int CountWords([[maybe_unused]] const S& sampler) {
  constexpr int kMost = KindOf<S>::kMaxWords;
  if constexpr (kCompiles<CallsWords, S>) {
    const int count = sampler.words();
    return count < kMost ? count : kMost;
  } else {
    return kMost;
  }
}

template <typename S>
PHILOX_FORCE_INLINE int CountFirstTryWords(const S& sampler) {
  if constexpr (KindOf<S>::kHasFastTry) {
    return sampler.fast_words();
  } else {
    return CountWords(sampler);
  }
}

// The variates of two neighbouring slots of a direct sampler.
template <typename Kind, typename U>
PHILOX_FORCE_INLINE auto VariatePair(U even, U odd) {
  using Variate = typename Kind::Variate;
  if constexpr (Kind::kInPairs) {
    return Variate::From(even, odd);
  } else {
    return Array<decltype(Variate::From(even)), 2>{Variate::From(even),
                                                   Variate::From(odd)};
  }
}

template <typename D>
using NamesValue = typename D::Value;
template <typename D>
using CallsBarePrepare = decltype(Instance<const D>().Prepare());
template <typename D>
using CallsMutablePrepare = decltype(Instance<D>().Prepare(ReadScalar{}));
template <typename S>
using CallsValues = decltype(Instance<const S>().Values(Instance<Source>()));
template <typename S>
using CallsFrom = decltype(KindOf<S>::Variate::From(Instance<ExactWord<S>>()));
template <typename S>
using CallsFromPair = decltype(KindOf<S>::Variate::From(
    Instance<ExactWord<S>>(), Instance<ExactWord<S>>()));
template <typename S>
using CallsTransform =
    decltype(Instance<const S>().Transform(VariatePair<KindOf<S>>(
        Instance<ExactWord<S>>(), Instance<ExactWord<S>>())[0]));
template <typename S>
using CallsAttempt = decltype(Instance<const S>()
                                  .Attempt(Instance<AttemptWordsOf<S>>())
                                  .accepted);
template <typename S>
using CallsFastTry =
    decltype(Instance<const S>().fast_words(),
             Instance<const S>()
                 .Attempt(Instance<FirstTryWordsOf<S, math::ScalarIsa>>())
                 .accepted);

// Every use of a distribution asks for its k, so the checks are made here.
template <typename D>
PHILOX_FORCE_INLINE constexpr int CheckAndCountValues() {
  using S = SamplerOf<D>;
  using Kind = KindOf<S>;
  static_assert(kCompiles<NamesValue, D>,
                "A distribution needs `using Value = ...`.");
  static_assert(__is_trivially_copyable(D) && __is_trivially_copyable(S),
                "A distribution and its sampler are copied as bytes, so both "
                "must be trivially copyable.");
  static_assert(!kCompiles<CallsBarePrepare, D>,
                "Prepare must take `const Read& read`; see philox/sampler.h.");
  static_assert(kHasPrepare<D> || !kCompiles<CallsMutablePrepare, D>,
                "Prepare must be const.");
  if constexpr (kIsWholeBlock<D>) {
    static_assert(kCompiles<CallsValues, S>,
                  "A sampler needs `using Kind = Direct<...>` or "
                  "`Retrying<...>`, or else `Values(const Source&) const`.");
    return CallsValues<S>::size();
  } else {
    if constexpr (kIsDirect<D>) {
      static_assert(
          Kind::kInPairs ? kCompiles<CallsFromPair, S>
                         : kCompiles<CallsFrom, S>,
          "The variate of Direct needs a static From(word), and that of "
          "DirectInPairs a static From(even, odd).");
      static_assert(kCompiles<CallsTransform, S>,
                    "A direct sampler needs `Transform(F variate) const`.");
    } else {
      static_assert(kCompiles<CallsAttempt, S>,
                    "A retrying sampler needs "
                    "`Attempt(const AttemptWords<U, kMaxWords>&) const` that "
                    "returns a Trial.");
      static_assert(!Kind::kHasFastTry || kCompiles<CallsFastTry, S>,
                    "FirstTry::kFast needs `fast_words() const`, and an "
                    "Attempt that takes FastWords.");
    }
    return sizeof(Block) / sizeof(WordOf<S>) /
           (kIsComplex<typename D::Value> ? 2 : 1);
  }
}

}  // namespace internal

// The contract's k: element i is slot i % k of block i / k.
template <typename D>
inline constexpr int kValuesPerBlock = internal::CheckAndCountValues<D>();

// One block's values.
template <typename D>
using BlockValues = Array<typename D::Value, kValuesPerBlock<D>>;

}  // namespace philox

#endif  // PHILOX_INTERNAL_SAMPLER_TRAITS_H_

// Runs a sampler of any kind on an engine's next words.

#ifndef PHILOX_INTERNAL_ENGINE_DRAW_H_
#define PHILOX_INTERNAL_ENGINE_DRAW_H_

#include "philox/engine.h"
#include "philox/internal/sampler_traits.h"
#include "philox/internal/slots.h"
#include "philox/portability.h"
#include "philox/sampler.h"

namespace philox::internal {

template <typename S>
PHILOX_FORCE_INLINE constexpr uint32_t CountBlocksRead() {
  if constexpr (KindOf<S>::kKind == SamplerKind::kWholeBlock) {
    return KindOf<S>::kBlocksRead;
  } else {
    return 1;
  }
}

// The engine's next block. A sampler that reads on from it gets blocks of its
// own, which the engine then passes over.
template <typename S>
PHILOX_FORCE_INLINE Source NextSource(Engine& engine) {
  constexpr uint32_t kBlocks = CountBlocksRead<S>();
  if constexpr (kBlocks == 1) {
    const State state = engine.state();
    return {engine.NextBlock(), state, 0};
  } else {
    engine.discard((4 - engine.offset()) % 4);
    const State state = engine.state();
    engine.discard(4 * kBlocks);
    return Source::At(state, 0);
  }
}

// A slot's worth of an engine's next words. As a chain it ignores `t`, since
// entries are read once and in order.
template <typename Word>
struct EngineChain {
  Engine* engine;

  PHILOX_FORCE_INLINE Word operator()(int64_t /*t*/ = 0) const {
    const uint32_t low = (*engine)();
    if constexpr (sizeof(Word) == 8) {
      return Join(low, (*engine)());
    } else {
      return static_cast<Word>(low);
    }
  }
};

template <typename D>
PHILOX_FORCE_INLINE typename D::Value SampleEngine(const SamplerOf<D>& sampler,
                                                   Engine& engine) {
  using S = SamplerOf<D>;
  using Value = typename D::Value;
  if constexpr (kIsWholeBlock<D>) {
    return sampler.Values(NextSource<S>(engine))[0];
  } else {
    const EngineChain<WordOf<S>> next = {&engine};
    if constexpr (kIsRetrying<D>) {
      AttemptWordsOf<S> words = {};
      ReadAttempt(sampler, next, words);
      return AttemptUntilAccepted<Value>(sampler, words, next);
    } else if constexpr (KindOf<S>::kInPairs || kIsComplex<Value>) {
      const ExactWord<S> even = next();
      const ExactWord<S> odd = next();
      return TransformPair<Value>(sampler, VariatePair<KindOf<S>>(even, odd),
                                  0);
    } else {
      return ToValue<Value>(
          sampler.Transform(KindOf<S>::Variate::From(ExactWord<S>(next()))));
    }
  }
}

}  // namespace philox::internal

#endif  // PHILOX_INTERNAL_ENGINE_DRAW_H_

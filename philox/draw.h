// Values in your own code, on the host or in a kernel: by index, or in turn.
//
//   float x = philox::ValueAt(philox::Normal<float>{}, state, i);
//   auto four = philox::ValuesAt(philox::Normal<float>{}, state, i / 4);
//
//   philox::Engine engine(philox::FoldIn(state, site));
//   double g = philox::Normal<double>{}(engine);
//   auto two = philox::DrawBlock(philox::Normal<double>{}, engine);
//
// These calls cannot throw, so parameters that are not valid give the marker,
// InvalidValue(), except that a Bernoulli saturates. On the host these calls
// assume the default floating-point mode: round to nearest, subnormals kept.

#ifndef PHILOX_DRAW_H_
#define PHILOX_DRAW_H_

#include "philox/block.h"
#include "philox/engine.h"
#include "philox/internal/engine_draw.h"
#include "philox/internal/sampler_traits.h"
#include "philox/internal/slots.h"
#include "philox/math/lanes.h"
#include "philox/parameters.h"
#include "philox/portability.h"
#include "philox/sampler.h"
#include "philox/state.h"

namespace philox {
namespace internal {

// A distribution that follows another library's advance defines this.
template <typename D, typename = void>
inline constexpr uint32_t kBlocksPerElement = 0;
template <typename D>
inline constexpr uint32_t
    kBlocksPerElement<D, Void<decltype(D::kBlocksPerElement)>> =
        D::kBlocksPerElement;

PHILOX_FORCE_INLINE constexpr Uint128 BlocksFor(uint64_t elements,
                                                int values_per_block,
                                                uint32_t blocks_per_element) {
  if (blocks_per_element != 0) {
    const uint64_t high = uint64_t{High(elements)} * blocks_per_element;
    return Uint128(uint64_t{Low(elements)} * blocks_per_element) +
           Uint128(high << 32, high >> 32);
  }
  const auto k = static_cast<uint64_t>(values_per_block);
  return elements / k + (elements % k != 0 ? 1 : 0);
}

// A bool has no marker that stands out, so a distribution of them says which
// valid parameters a header-only draw should use instead.
template <typename D>
using CallsSaturated = decltype(Instance<D>().Saturated());

template <typename D>
PHILOX_FORCE_INLINE D Saturated(const D& distribution) {
  if constexpr (kCompiles<CallsSaturated, D>) {
    return distribution.Saturated();
  } else {
    return distribution;
  }
}

// A template's first argument, where that stands for the distribution's Value.
template <typename D>
struct Result {
  using Type = typename D::Value;
};
template <template <typename...> class Template, typename T, typename... Rest>
struct Result<Template<T, Rest...>> {
  using Value = typename Template<T, Rest...>::Value;
  using Type = Conditional<kIsSame<Canonical<T>, Value>, T, Value>;
};

template <typename To, typename From>
PHILOX_FORCE_INLINE To Respell(const From& value) {
  if constexpr (kIsSame<To, From>) {
    return value;
  } else {
    return BitCast<To>(value);
  }
}

}  // namespace internal

// D::Value as the caller spelled it: __half for Normal<__half>.
template <typename D>
using ResultOf = typename internal::Result<D>::Type;
template <typename D>
using BlockResults = Array<ResultOf<D>, kValuesPerBlock<D>>;

// What a stateful op on `elements` global elements adds to the counter.
template <typename D>
PHILOX_FORCE_INLINE constexpr Uint128 BlocksFor(const D& /*distribution*/,
                                                uint64_t elements) {
  return internal::BlocksFor(elements, kValuesPerBlock<D>,
                             internal::kBlocksPerElement<D>);
}

// Element `index` of a fill from `state`.
template <typename D>
PHILOX_FORCE_INLINE ResultOf<D> ValueAt(const D& distribution,
                                        const State& state, uint64_t index) {
  constexpr uint64_t kK = kValuesPerBlock<D>;
  return internal::Respell<ResultOf<D>>(internal::SampleSlotIfValid(
      internal::Saturated(distribution), Source::At(state, index / kK),
      static_cast<int>(index % kK)));
}

// All k elements of block `block` of a fill from `state`, for little more than
// the price of one.
template <typename D>
PHILOX_FORCE_INLINE BlockResults<D> ValuesAt(const D& distribution,
                                             const State& state,
                                             uint64_t block) {
  return internal::Respell<BlockResults<D>>(internal::SampleBlockIfValid(
      internal::Saturated(distribution), Source::At(state, block)));
}

// One value from the engine's next words; `distribution(engine)` calls this.
// Where values come in pairs or blocks, the others are dropped.
template <typename D>
PHILOX_FORCE_INLINE ResultOf<D> Draw(const D& distribution, Engine& engine) {
  const D used = internal::Saturated(distribution);
  return internal::Respell<ResultOf<D>>(
      IsValid(used) ? internal::SampleEngine<D>(internal::Prepare(used), engine)
                    : InvalidValue<typename D::Value>());
}

// k values from the engine's next four words. An engine that only draws this
// way yields the elements of a fill.
template <typename D>
PHILOX_FORCE_INLINE BlockResults<D> DrawBlock(const D& distribution,
                                              Engine& engine) {
  return internal::Respell<BlockResults<D>>(internal::SampleBlockIfValid(
      internal::Saturated(distribution),
      internal::NextSource<internal::SamplerOf<D>>(engine)));
}

}  // namespace philox

#endif  // PHILOX_DRAW_H_

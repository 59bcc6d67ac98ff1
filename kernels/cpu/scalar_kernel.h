// The scalar code of a CPU fill that depends on the distribution's type. It
// serves parameter arrays, the user's own types, and CPUs without SIMD.

#ifndef PHILOX_KERNELS_CPU_SCALAR_KERNEL_H_
#define PHILOX_KERNELS_CPU_SCALAR_KERNEL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/kernels/descriptor.h"
#include "philox/kernels/fill_block.h"
#include "philox/kernels/lane_parameters.h"
#include "philox/kernels/layout.h"
#include "philox/ops/categorical.h"
#include "philox/ops/dirichlet.h"
#include "philox/ops/stochastic_round.h"
#include "philox/sampler.h"

namespace philox::internal {

// A piece whose words are in a tile.
struct Segment {
  Piece piece;
  State state;
  Position at;  // Of its first element.
};

// Writes a segment to the output. It may read `words` up to a whole granule.
using SegmentFunction = void (*)(const void* context, const void* sampler,
                                 const Layout& layout, const Segment& segment,
                                 const Block* words);

struct ScalarKernel {
  // Calls `use(sampler, context)` with a sampler on this function's stack.
  void (*with_sampler)(const void* distribution,
                       void (*use)(const void*, const void*),
                       const void* context);
  SegmentFunction fill;  // Its context is the distribution.
};

template <typename D>
void WithSampler(const void* erased, void (*use)(const void*, const void*),
                 const void* context) {
  const SamplerOf<D> sampler = PrepareIfValid(Unerase<D>(erased));
  use(&sampler, context);
}

template <typename D>
void FillSegment(const void* erased, const void* erased_sampler,
                 const Layout& layout, const Segment& segment,
                 const Block* words) {
  const D distribution = Unerase<D>(erased);
  const auto& sampler = *static_cast<const SamplerOf<D>*>(erased_sampler);
  Position at = segment.at;
  uint32_t first = segment.piece.skip;
  for (uint32_t i = 0, left = segment.piece.count; left != 0; ++i, first = 0) {
    const Source source = {words[i], segment.state, segment.piece.block + i};
    const uint32_t count = std::min<uint32_t>(left, kValuesPerBlock<D> - first);
    if (SamplesWholeBlocks<D>(layout)) {
      StoreSlots(SampleBlock<D>(sampler, source), first, count, at.out,
                 layout.run.step.out);
      at.out += count * layout.run.step.out;
    } else {
      FillSlots(distribution, sampler, layout, source, first, count, at);
      at.Move(layout.run.step, count);
    }
    left -= count;
  }
}

// The catalog, then the gammas of a Dirichlet.
using ArrayDistributions =
    Concat<Distributions, Over<DirichletGamma, FloatTypes>>;

// The arrays of the other ops, as parameters whose entries can be checked.
template <typename H>
struct RoundedEntry {
  static constexpr const char* kName = "stochastic_round";
  float x = 0;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("x", x, NoLimits());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(!StochasticRoundMap<H>::IsTooLarge(read(x)),
            "a finite x must be within the range of the output type");
  }
};
template <typename T>
struct TemperatureEntry {
  static constexpr const char* kName = "categorical";
  T temperature = 1;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("temperature", temperature, RowScale<T>::Temperatures());
  }
};

using CheckedTypes =
    Concat<ArrayDistributions, Over<RoundedEntry, TypeList<Half, BFloat16>>,
           Over<TemperatureEntry, FloatTypes>>;

// Redoes the slots of a tile that a transform of parameter arrays left.
template <typename D>
__attribute__((noinline)) void RedoTile(const TileParameters& parameters,
                                        const Block* words,
                                        const TileKeys& keys,
                                        const uint16_t* left, size_t count,
                                        void* out) {
  using Value = typename D::Value;
  constexpr int kK = kValuesPerBlock<D>;
  D distribution = Unerase<D>(parameters.distribution);
  for (size_t i = 0; i < count; ++i) {
    Position at = {};
    Position origin = {};
    for (int p = 0; p < kLaneParameters<D>; ++p) {
      origin.parameters[p] = AddressOf(parameters.arrays[p]);
      at.parameters[p] =
          origin.parameters[p] + left[i] * sizeof(LaneParameter<D>);
    }
    ParameterReader reader = {origin, at};
    VisitParameters(distribution, reader);
    const Source source = {words[left[i] / kK], {0, keys[left[i] / kK]}, 0};
    static_cast<Value*>(out)[left[i]] =
        SampleSlotIfValid(distribution, source, left[i] % kK);
  }
}

template <typename D>
inline constexpr ScalarKernel kScalarKernel = {WithSampler<D>, FillSegment<D>};

const ScalarKernel& ListedScalarKernel(int catalog_index);

// Null for a listed type, whose kernel is in the library.
template <typename D>
const ScalarKernel* OwnScalarKernel() {
  if constexpr (kCatalogIndex<D> >= 0) {
    return nullptr;
  } else {
    return &kScalarKernel<D>;
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_SCALAR_KERNEL_H_

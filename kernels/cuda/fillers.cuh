// A filler makes the values of the run kernel's blocks.
//
// Read(batch, block) loads what a block needs from memory, a round ahead.
// Try(source, inputs) gives the block's values, in any type of their size, and
// says which failed. If kDefers, Redo(source, batch, slot) later finishes
// those; its template argument says that this very slot failed.

#ifndef PHILOX_KERNELS_CUDA_FILLERS_CUH_
#define PHILOX_KERNELS_CUDA_FILLERS_CUH_

#include <cstdint>

#include "philox/distributions/bits.h"
#include "philox/distributions/truncated_normal.h"
#include "philox/draw.h"
#include "philox/kernels/cuda/slot_isa.cuh"
#include "philox/kernels/fill_block.h"
#include "philox/kernels/lane_parameters.h"
#include "philox/kernels/layout.h"
#include "philox/sampler.h"

namespace philox::internal {

// What a warp fills in one go.
struct Batch {
  const Layout& layout;
  State state;
  Position at;  // Of its first slot, which may be before its first element.
  Piece piece;

  __device__ __forceinline__ Position At(uint32_t slot) const {
    Position element = at;
    element.Move(layout.run.step, slot);
    return element;
  }
  __device__ __forceinline__ bool Holds(uint32_t slot) const {
    return slot - piece.skip < piece.count;
  }
};

template <typename Values>
struct Tried {
  Values values;
  uint32_t failed = 0;  // A bit for each slot, or any bit if kFailsRarely.
};

struct NoInputs {};

// Blocks that a lane makes in one turn of its loop.
template <typename D>
constexpr int UnrollOf() {
  if constexpr (kKindOf<D> != SamplerKind::kDirect) {
    return 1;
  } else {
    return kPairsSlots<SamplerOf<D>> && sizeof(typename SamplerOf<D>::Word) == 4
               ? 16
               : 4;
  }
}

// Thread blocks that a multiprocessor must hold, which sets a budget of
// registers; 0 leaves that to the compiler. Gammas need more, and so do the
// coefficients of doubles.
template <typename D>
constexpr int ResidentsOf() {
  if constexpr (kKindOf<D> == SamplerKind::kDirect) {
    return sizeof(typename SamplerOf<D>::Word) == 8 ? 4 : 0;
  } else {
    return kGuesses<SamplerOf<D>> && kIsFloat<typename D::Value> ? 4 : 6;
  }
}

template <typename D>
struct FillerBase {
  using Value = typename D::Value;
  static constexpr int kK = kValuesPerBlock<D>;
  static constexpr bool kDefers = kKindOf<D> == SamplerKind::kRetrying;
  static constexpr bool kFailsRarely = false;
  static constexpr bool kReadsArrays = false;
  static constexpr int kUnroll = UnrollOf<D>();
  static constexpr int kResidents = ResidentsOf<D>();

  // Every thread of the block calls this first.
  __device__ void SetUp() const {}
  __device__ NoInputs Read(const Batch& /*batch*/, uint32_t /*block*/) const {
    return {};
  }
};

// The first try of a retrying sampler, for all of a block's slots at once.
template <typename D, typename S, int kK = kValuesPerBlock<D>>
__device__ __forceinline__ Tried<BlockValues<D>> TrySlots(
    const S& sampler, const Source& source, SlotMask<kK> valid = true) {
  using U = math::Lanes<typename S::Lane, SlotIsa<kK>>;
  AttemptWords<U, S::kMaxWords, kGuesses<S>> w = {};
#pragma unroll
  for (int t = 0; t < S::kMaxWords; ++t) {
    if (t != 0 && t >= WordsOfFirstTry(sampler)) break;
    const Block words = t == 0 ? source.words : source.Retry(t);
#pragma unroll
    for (int i = 0; i < kK; ++i) {
      w.words[t].raw[i] = SlotOf<typename S::Word>(words, i);
    }
  }
  const auto trial = sampler.Attempt(w);
  Tried<BlockValues<D>> tried;
#pragma unroll
  for (int i = 0; i < kK; ++i) {
    tried.values[i] = static_cast<typename D::Value>(trial.value.raw[i]);
    if (!(trial.accepted && valid)[i]) tried.failed |= 1u << i;
  }
  return tried;
}

// For scalar parameters.
template <typename D>
struct ScalarFiller : FillerBase<D> {
  SamplerOf<D> sampler;

  __device__ __forceinline__ auto Try(const Source& source,
                                      NoInputs /*none*/) const {
    if constexpr (kIsRawBits<D>) {
      // Or nvcc takes the bytes apart and puts them together again.
      return Tried<Block>{source.words};
    } else if constexpr (FillerBase<D>::kDefers) {
      return TrySlots<D>(sampler, source);
    } else {
      return Tried<BlockValues<D>>{SampleBlock<D>(sampler, source)};
    }
  }

  template <bool kFailed>
  __device__ __forceinline__ auto Redo(const Source& source,
                                       const Batch& /*batch*/,
                                       uint32_t slot) const {
    const int own = static_cast<int>(slot % kValuesPerBlock<D>);
    if constexpr (kFailed && !kGuesses<SamplerOf<D>>) {
      return SettleRejected<typename D::Value>(sampler, source.words,
                                               source.state.key, own);
    } else {
      return SampleSlot<D>(sampler, source, own);
    }
  }
};

// For a truncated normal by inversion, which never fails.
struct InversionFiller : ScalarFiller<TruncatedNormal<float>> {
  static constexpr auto kMethod = TruncatedNormal<float>::Method::kInversion;
  static constexpr bool kDefers = false;
  static constexpr int kUnroll = 2;

  __device__ __forceinline__ auto Try(const Source& source,
                                      NoInputs none) const {
    ScalarFiller known = *this;
    known.sampler.method = kMethod;
    return known.Try(source, none);
  }
};

// For arrays of parameters, of which none may be the output if it defers.
template <typename D>
struct ArrayFiller : FillerBase<D> {
  using Value = typename D::Value;
  static constexpr int kK = kValuesPerBlock<D>;
  static constexpr bool kReadsArrays = true;
  static constexpr int kUnroll = 1;
  static constexpr int kResidents = FillerBase<D>::kDefers ? 3 : 6;
  D scalars;
  MarkerReport report;

  __device__ __forceinline__ Array<D, kK> Read(const Batch& batch,
                                               uint32_t block) const {
    const Position first = batch.At(block * kK);
    return EachSlot<kK>([&](int slot) {
      Position at = first;
      at.Move(batch.layout.run.step, slot);
      // A slot outside the output gets the defaults, which are valid.
      return batch.Holds(block * kK + slot) ? At(batch, at) : D{};
    });
  }

  __device__ __forceinline__ auto Try(const Source& source,
                                      const Array<D, kK>& each) const {
    if constexpr (FillerBase<D>::kDefers) {
      using X = math::Lanes<LaneParameter<D>, SlotIsa<kK>>;
      auto lanes = EachSlot<kLaneParameters<D>>([&](int p) {
        return X::Of(
            EachSlot<kK>([&](int i) { return ParametersOf(each[i])[p]; }));
      });
      const auto plain = KeepValidLanes<D>(lanes);
      return TrySlots<D>(D::PrepareLanes(lanes), source, plain);
    } else {
      const Slots<D> slots(source);
      bool all_valid = true;
      const auto values = EachSlot<kK>([&](int i) {
        const Value value = slots.At(Prepare(each[i]), i);
        const bool valid = IsValid(each[i]);
        all_valid &= valid;
        return valid ? value : InvalidValue<Value>();
      });
      if (!all_valid) report.Send();
      return Tried<BlockValues<D>>{values};
    }
  }

  template <bool kFailed>
  __device__ __forceinline__ Value Redo(const Source& source,
                                        const Batch& batch,
                                        uint32_t slot) const {
    const D distribution = At(batch, batch.At(slot));
    if (!IsValid(distribution)) report.Send();
    return SampleSlotIfValid(distribution, source, slot % kK);
  }

 private:
  __device__ __forceinline__ D At(const Batch& batch,
                                  const Position& at) const {
    D distribution = scalars;
    ParameterReader reader = {batch.layout.origin, at};
    VisitParameters(distribution, reader);
    return distribution;
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_FILLERS_CUH_

// A filler makes the values of the run kernel's blocks.
//
// Try(source, batch, block) gives a block's values, in any type of their size,
// and says which failed. If kDefers, Redo(source, batch, block, slot) later
// finishes those; its template argument says that this very slot failed.

#ifndef PHILOX_KERNELS_CUDA_FILLERS_CUH_
#define PHILOX_KERNELS_CUDA_FILLERS_CUH_

#include <cstdint>

#include "philox/distributions/bits.h"
#include "philox/kernels/fill_block.h"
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

template <typename D>
struct FillerBase {
  using Value = typename D::Value;
  static constexpr int kK = kValuesPerBlock<D>;
  static constexpr bool kDefers = kKindOf<D> == SamplerKind::kRetrying;
  static constexpr bool kFailsRarely = false;
  static constexpr bool kReadsArrays = false;
  static constexpr int kUnroll = kKindOf<D> != SamplerKind::kDirect ? 1
                                 : kPairsSlots<SamplerOf<D>>        ? 16
                                                                    : 4;

  // Every thread of the block calls this first.
  __device__ void SetUp() const {}

 protected:
  using S = SamplerOf<D>;

  __device__ __forceinline__ static void TrySlot(const S& sampler,
                                                 Slots<D>& slots, int slot,
                                                 Tried<BlockValues<D>>& tried) {
    if constexpr (kDefers) {
      const auto trial = sampler.Attempt(
          slots.template FirstAttempt<kGuesses<S>>(sampler, slot));
      tried.values[slot] = ToValue<Value>(trial.value);
      if (!trial.accepted) tried.failed |= 1u << slot;
    } else {
      tried.values[slot] = slots.At(sampler, slot);
    }
  }

  template <bool kFailed>
  __device__ __forceinline__ static Value RedoSlot(const S& sampler,
                                                   const Source& source,
                                                   int slot) {
    if constexpr (kFailed && !kGuesses<S>) {
      return SettleRejected<Value>(sampler, source.words, source.state.key,
                                   slot);
    } else {
      return SampleSlot<D>(sampler, source, slot);
    }
  }
};

// For scalar parameters.
template <typename D>
struct ScalarFiller : FillerBase<D> {
  SamplerOf<D> sampler;

  __device__ __forceinline__ auto Try(const Source& source,
                                      const Batch& /*batch*/,
                                      uint32_t /*block*/) const {
    if constexpr (kIsRawBits<D>) {
      // Or nvcc takes the bytes apart and puts them together again.
      return Tried<Block>{source.words};
    } else if constexpr (FillerBase<D>::kDefers) {
      Tried<BlockValues<D>> tried;
      Slots<D> slots(source);
#pragma unroll
      for (int slot = 0; slot < kValuesPerBlock<D>; ++slot) {
        this->TrySlot(sampler, slots, slot, tried);
      }
      return tried;
    } else {
      return Tried<BlockValues<D>>{SampleBlock<D>(sampler, source)};
    }
  }

  template <bool kFailed>
  __device__ __forceinline__ auto Redo(const Source& source,
                                       const Batch& /*batch*/,
                                       uint32_t /*block*/, int slot) const {
    return this->template RedoSlot<kFailed>(sampler, source, slot);
  }
};

// For a sampler whose words() is kWords, which keeps its choice of method out
// of the loop.
template <typename D, int kWords>
struct FixedWordsFiller : ScalarFiller<D> {
  __device__ __forceinline__ auto Try(const Source& source, const Batch& batch,
                                      uint32_t block) const {
    const ScalarFiller<D> known = *this;
    if (known.sampler.words() != kWords) __builtin_unreachable();
    return known.Try(source, batch, block);
  }
};

// For arrays of parameters, of which none may be the output if it defers.
template <typename D>
struct ArrayFiller : FillerBase<D> {
  static constexpr int kK = kValuesPerBlock<D>;
  static constexpr bool kReadsArrays = true;
  static constexpr int kUnroll = 1;
  D scalars;

  __device__ __forceinline__ D Read(const Layout& layout,
                                    const Position& at) const {
    D distribution = scalars;
    ParameterReader reader = {layout.origin, at};
    VisitParameters(distribution, reader);
    return distribution;
  }

  __device__ __forceinline__ auto Try(const Source& source, const Batch& batch,
                                      uint32_t block) const {
    D each[kK];
    Position at = batch.At(block * kK);
#pragma unroll
    for (int slot = 0; slot < kK; ++slot, at.Move(batch.layout.run.step, 1)) {
      each[slot] =
          batch.Holds(block * kK + slot) ? Read(batch.layout, at) : scalars;
    }
    Tried<BlockValues<D>> tried;
    Slots<D> slots(source);
#pragma unroll
    for (int slot = 0; slot < kK; ++slot) {
      if (IsValid(each[slot])) {
        this->TrySlot(Prepare(each[slot]), slots, slot, tried);
      } else {
        tried.values[slot] = InvalidValue<typename D::Value>();
      }
    }
    return tried;
  }

  template <bool kFailed>
  __device__ __forceinline__ auto Redo(const Source& source, const Batch& batch,
                                       uint32_t block, int slot) const {
    static_assert(kFailed, "Or the slot's parameters might not be valid.");
    return this->template RedoSlot<true>(
        Prepare(Read(batch.layout, batch.At(block * kK + slot))), source, slot);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_FILLERS_CUH_

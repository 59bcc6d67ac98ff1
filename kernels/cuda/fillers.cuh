// A filler makes the values of the run kernel's blocks.
//
// Try(source, batch, block, emit) calls emit(slot, value, accepted) for each
// slot. If kDefers, Redo(source, batch, block, slot) later finishes those that
// were not accepted; its template argument says that this very slot was not.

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
  Position at;  // Of its first element.
  Piece piece;

  // Of the element in a slot, or of the nearest one if the slot has none.
  __device__ __forceinline__ Position At(uint32_t slot) const {
    Position element = at;
    element.Move(layout.run.step,
                 min(max(slot, piece.skip) - piece.skip, piece.count - 1));
    return element;
  }
};

template <typename Self, typename D>
struct FillerBase {  // NOLINT(bugprone-crtp-constructor-accessibility)
  using Value = typename D::Value;
  static constexpr int kK = kValuesPerBlock<D>;
  static constexpr bool kDefers = kKindOf<D> == SamplerKind::kRetrying;
  static constexpr bool kRawBits = kIsRawBits<D>;
  static constexpr bool kReadsArrays = false;
  static constexpr int kUnroll = kKindOf<D> != SamplerKind::kDirect ? 1
                                 : kPairsSlots<SamplerOf<D>>        ? 16
                                                                    : 4;

  // Every thread of the block calls this first.
  __device__ void SetUp() const {}
  // Calls `use` with the filler that is to do the work.
  template <typename Use>
  __device__ __forceinline__ void Choose(const Use& use) const {
    use(static_cast<const Self&>(*this));
  }
};

template <typename D, typename Emit>
__device__ __forceinline__ void TrySlot(const SamplerOf<D>& sampler,
                                        Slots<D>& slots, int slot,
                                        const Emit& emit) {
  if constexpr (kKindOf<D> == SamplerKind::kRetrying) {
    const auto trial = sampler.Attempt(slots.FirstAttempt(sampler, slot));
    emit(slot, ToValue<typename D::Value>(trial.value), trial.accepted);
  } else {
    emit(slot, slots.At(sampler, slot), true);
  }
}

template <bool kRejected, typename D>
__device__ __forceinline__ typename D::Value RedoSlot(
    const SamplerOf<D>& sampler, const Source& source, int slot) {
  if constexpr (kRejected) {
    return SettleRejected<typename D::Value>(sampler, source.words,
                                             source.state.key, slot);
  } else {
    return SampleSlot<D>(sampler, source, slot);
  }
}

// For scalar parameters.
template <typename D>
struct ScalarFiller : FillerBase<ScalarFiller<D>, D> {
  SamplerOf<D> sampler;

  template <typename Emit>
  __device__ __forceinline__ void Try(const Source& source,
                                      const Batch& /*batch*/,
                                      uint32_t /*block*/,
                                      const Emit& emit) const {
    if constexpr (kKindOf<D> == SamplerKind::kRetrying) {
      Slots<D> slots(source);
#pragma unroll
      for (int slot = 0; slot < kValuesPerBlock<D>; ++slot) {
        TrySlot(sampler, slots, slot, emit);
      }
    } else {
      const BlockValues<D> values = SampleBlock<D>(sampler, source);
#pragma unroll
      for (int slot = 0; slot < kValuesPerBlock<D>; ++slot) {
        emit(slot, values[slot], true);
      }
    }
  }

  template <bool kRejected>
  __device__ __forceinline__ auto Redo(const Source& source,
                                       const Batch& /*batch*/,
                                       uint32_t /*block*/, int slot) const {
    return RedoSlot<kRejected, D>(sampler, source, slot);
  }
};

// For arrays of parameters, of which none may be the output if it defers.
template <typename D>
struct ArrayFiller : FillerBase<ArrayFiller<D>, D> {
  static constexpr int kK = kValuesPerBlock<D>;
  static constexpr bool kReadsArrays = true;
  static constexpr int kUnroll = 1;
  D scalars;

  __device__ __forceinline__ D At(const Batch& batch, uint32_t slot) const {
    D distribution = scalars;
    const Position at = batch.At(slot);
    ParameterReader reader = {batch.layout.origin, at};
    VisitParameters(distribution, reader);
    return distribution;
  }

  template <typename Emit>
  __device__ __forceinline__ void Try(const Source& source, const Batch& batch,
                                      uint32_t block, const Emit& emit) const {
    D each[kK];
#pragma unroll
    for (int slot = 0; slot < kK; ++slot) {
      each[slot] = At(batch, block * kK + slot);
    }
    Slots<D> slots(source);
#pragma unroll
    for (int slot = 0; slot < kK; ++slot) {
      if (IsValid(each[slot])) {
        TrySlot(Prepare(each[slot]), slots, slot, emit);
      } else {
        emit(slot, InvalidValue<typename D::Value>(), true);
      }
    }
  }

  template <bool kRejected>
  __device__ __forceinline__ auto Redo(const Source& source, const Batch& batch,
                                       uint32_t block, int slot) const {
    static_assert(kRejected, "Or the slot's parameters might not be valid.");
    return RedoSlot<true, D>(Prepare(At(batch, block * kK + slot)), source,
                             slot);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_FILLERS_CUH_

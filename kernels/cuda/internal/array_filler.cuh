// The filler for arrays of parameters.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_ARRAY_FILLER_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_ARRAY_FILLER_CUH_

#include <cstdint>
#include <type_traits>

#include "philox/draw.h"
#include "philox/kernels/cuda/internal/fillers.cuh"
#include "philox/kernels/plan/fill_slots.h"

namespace philox::internal {

// The member of `other` that corresponds to `member` of `one`.
template <typename D, typename T>
PHILOX_FORCE_INLINE T& SameMember(const D& one, const T& member,
                                  const D& other) {
  const auto offset = reinterpret_cast<const char*>(&member) -
                      reinterpret_cast<const char*>(&one);
  return *reinterpret_cast<T*>(reinterpret_cast<char*>(const_cast<D*>(&other)) +
                               offset);
}

// The `read` of a distribution for each slot. Prepare is called on the first.
template <typename D, int kK>
struct ReadSlots {
  const Array<D, kK>& each;

  template <typename T>
  PHILOX_FORCE_INLINE auto operator()(const T& member) const {
    using Element = typename decltype(ReadScalar{}(member))::Element;
    return math::Lanes<Element, SlotIsa<kK>>::Of(EachSlot<kK>([&](int i) {
      return ReadScalar{}(SameMember(each[0], member, each[i])).raw;
    }));
  }
};

// No array may be the output if it defers, since Redo reads entries again.
template <typename D>
struct ArrayFiller : FillerBase<D> {
  using Value = typename D::Value;
  static constexpr int kK = kValuesPerBlock<D>;
  // More blocks at once would leave no registers for their entries.
  static constexpr int kPacketBlocks = 1;
  static constexpr bool kReadsArrays = true;
  static constexpr int kUnroll = 1;
  static constexpr int kThreadBlocksPerSm =
      BestThreadBlocksPerSm<D>(/*with_arrays=*/true);
  D scalars;

  __device__ __forceinline__ Array<D, kK> Read(const WarpTile& tile,
                                               uint32_t block) const {
    Array<D, kK> each = EachSlot<kK>([&](int /*slot*/) { return scalars; });
    int p = 0;
    const auto load = [&](const char* /*name*/, auto& member,
                          const auto& /*limits*/) {
      using T = std::remove_reference_t<decltype(member)>;
      if (p < kMaxParameters && tile.layout.origin.arrays[p] != 0) {
        const auto entries =
            BitCast<Array<T, kK>>(tile.template Load<T, kK>(p, block));
#pragma unroll
        for (int i = 0; i < kK; ++i) {
          SameMember(each[0], member, each[i]) = entries[i];
        }
      }
      ++p;
    };
    VisitParameters(each[0], load);
    return each;
  }

  __device__ __forceinline__ Tried<BlockValues<D>> Try(
      const Source& source, Array<D, kK> each) const {
    Tried<BlockValues<D>> tried = {};
    if constexpr (kIsRetrying<D>) {
#pragma unroll
      for (const D& own : each) tried.has_bad_entry |= !IsValid(own);
      // A sampler might never end on a bad entry, so Redo takes the whole
      // block.
      if (tried.has_bad_entry) return {{}, (1u << kK) - 1, true};
      return TrySlots<D>(each[0].Prepare(ReadSlots<D, kK>{each}), source);
    } else {
      const Slots<D> slots(source);
#pragma unroll
      for (int i = 0; i < kK; ++i) {
        const bool valid = IsValid(each[i]);
        const Value value =
            slots.At(Prepare(kIsDirect<D> || valid ? each[i] : D{}), i);
        tried.values[i] = valid ? value : InvalidValue<Value>();
        tried.has_bad_entry |= !valid;
      }
      return tried;
    }
  }

  template <bool /*kKnownToFail*/>
  __device__ __forceinline__ Value Redo(const Source& source,
                                        const WarpTile& tile,
                                        uint32_t offset) const {
    return SampleSlotIfValid(WithEntries(scalars, tile.layout, tile.at, offset),
                             source, offset % kK);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_ARRAY_FILLER_CUH_

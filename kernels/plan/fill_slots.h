// One block of a fill in scalar code, for any layout and any parameters: the
// general path on both the CPU and CUDA.

#ifndef PHILOX_KERNELS_PLAN_FILL_SLOTS_H_
#define PHILOX_KERNELS_PLAN_FILL_SLOTS_H_

#include <cstdint>

#include "philox/draw.h"
#include "philox/kernels/plan/layout.h"
#include "philox/portability.h"

namespace philox::internal {

// A visitor of Parameters(). For each parameter p with `is_array[p]` not 0, it
// overwrites the member with the entry at `address_of(p)`.
template <typename AddressOfEntry>
struct EntryReader {
  const Array<uint64_t, kMaxParameters>& is_array;
  const AddressOfEntry& address_of;
  int p = 0;

  template <typename T, typename Allowed>
  PHILOX_FORCE_INLINE void operator()(const char* /*name*/, T& member,
                                      const Allowed& /*limits*/) {
    if (p < kMaxParameters && is_array[p] != 0) {
      member = *AsPointer<const T>(address_of(p));
    }
    ++p;
  }
};

// `scalars`, with the entries of the element that is `ahead` of `at`.
template <typename D>
PHILOX_FORCE_INLINE D WithEntries(D scalars, const Layout& layout,
                                  const FillPosition& at, uint32_t ahead = 0) {
  const auto address_of = [&](int p) {
    return layout.EntryAddress(at, p, ahead);
  };
  EntryReader<decltype(address_of)> reader = {layout.origin.arrays, address_of};
  VisitParameters(scalars, reader);
  return scalars;
}

// Writes slots [first, first + count) of `values` to `out`, `step` bytes apart.
template <typename Value, int kK>
PHILOX_FORCE_INLINE void StoreSlots(const Array<Value, kK>& values,
                                    uint32_t first, uint32_t count,
                                    uint64_t out, uint64_t step) {
  out -= first * step;
  PHILOX_UNROLL
  for (int slot = 0; slot < kK; ++slot, out += step) {
    if (slot - first < count) *AsPointer<Value>(out) = values[slot];
  }
}

// A sampler with a fast try is large, so a CPU has one copy of its scalar code.
#ifdef __CUDACC__
#define PHILOX_ONCE_ON_CPU PHILOX_FORCE_INLINE
#else
#define PHILOX_ONCE_ON_CPU __attribute__((noinline))
#endif

template <typename D>
PHILOX_ONCE_ON_CPU typename D::Value SharedValueOfSlot(
    Slots<D>& slots, const SamplerOf<D>& sampler, int slot) {
  return slots.At(sampler, slot);
}

template <typename D>
PHILOX_FORCE_INLINE typename D::Value ValueOfSlot(Slots<D>& slots,
                                                  const SamplerOf<D>& sampler,
                                                  int slot) {
  if constexpr (kHasFastTry<D>) {
    return SharedValueOfSlot(slots, sampler, slot);
  } else {
    return slots.At(sampler, slot);
  }
}

// Fills slots [first, first + count) one by one, from `at` along the run.
// `sampler` is used if no parameter is an array.
template <typename D>
PHILOX_FORCE_INLINE void FillSlots(const D& scalars, SamplerOf<D> sampler,
                                   const Layout& layout, const Source& source,
                                   uint32_t first, uint32_t count,
                                   FillPosition at) {
  using Value = typename D::Value;
  Slots<D> slots(source);
  PHILOX_NO_UNROLL
  for (uint32_t slot = first; slot < first + count; ++slot) {
    bool valid = true;
    if (kHasParameters<D> && layout.has_arrays) {
      const D own = WithEntries(scalars, layout, at);
      valid = IsValid(own);
      if (valid) {
        sampler = Prepare(own);
      } else {
        layout.report.Send();
      }
    }
    *AsPointer<Value>(at.out) =
        valid ? ValueOfSlot(slots, sampler, static_cast<int>(slot))
              : InvalidValue<Value>();
    at.Move(layout.run.step, 1, layout.has_arrays);
  }
}

// Whether a block's values are best made all at once, by SampleBlock. A
// retrying sampler is too large to compile once for each slot.
template <typename D>
PHILOX_FORCE_INLINE bool SamplesWholeBlocks(const Layout& layout) {
  return !kIsRetrying<D> && !(kHasParameters<D> && layout.has_arrays);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_FILL_SLOTS_H_

// One block of a fill in scalar code, for any layout and any parameters: the
// general path on both the CPU and CUDA.

#ifndef PHILOX_KERNELS_FILL_BLOCK_H_
#define PHILOX_KERNELS_FILL_BLOCK_H_

#include <cstdint>

#include "philox/kernels/layout.h"
#include "philox/parameters.h"
#include "philox/portability.h"
#include "philox/sampler.h"

namespace philox::internal {

// Beside arrays, the scalar parameters need not be valid, and no element uses
// their sampler.
template <typename D>
SamplerOf<D> PrepareIfValid(const D& distribution) {
  return IsValid(distribution) ? Prepare(distribution) : SamplerOf<D>{};
}

// Overwrites each parameter that has an array with its entry at `at`.
struct ParameterReader {
  const Position& origin;
  const Position& at;
  int index = 0;

  template <typename T, typename Allowed>
  PHILOX_FORCE_INLINE void operator()(const char* /*name*/, T& value,
                                      const Allowed& /*limits*/) {
    if (index < kMaxParameters && origin.parameters[index] != 0) {
      value = *AsPointer<const T>(at.parameters[index]);
    }
    ++index;
  }
};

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

// Fills slots [first, first + count) one by one, from `at` along the run.
// `sampler` is used if no parameter is an array.
template <typename D>
PHILOX_FORCE_INLINE void FillSlots(D distribution, SamplerOf<D> sampler,
                                   const Layout& layout, const Source& source,
                                   uint32_t first, uint32_t count,
                                   Position at) {
  using Value = typename D::Value;
  Slots<D> slots(source);
  PHILOX_NO_UNROLL
  for (uint32_t slot = first; slot < first + count; ++slot) {
    bool valid = true;
    if (kHasParameters<D> && layout.has_arrays) {
      ParameterReader reader = {layout.origin, at};
      VisitParameters(distribution, reader);
      valid = IsValid(distribution);
      if (valid) {
        sampler = Prepare(distribution);
      } else {
        layout.report.Send();
      }
    }
    *AsPointer<Value>(at.out) = valid
                                    ? slots.At(sampler, static_cast<int>(slot))
                                    : InvalidValue<Value>();
    at.Move(layout.run.step, 1, layout.has_arrays);
  }
}

// Whether a block's values are best made all at once, by SampleBlock. A
// retrying sampler is too large to compile once for each slot.
template <typename D>
PHILOX_FORCE_INLINE bool SamplesWholeBlocks(const Layout& layout) {
  return kKindOf<D> != SamplerKind::kRetrying &&
         !(kHasParameters<D> && layout.has_arrays);
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_FILL_BLOCK_H_

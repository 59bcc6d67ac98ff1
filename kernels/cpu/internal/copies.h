// Copies between the caller's strided arrays and a tile.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_COPIES_H_
#define PHILOX_KERNELS_CPU_INTERNAL_COPIES_H_

#include <cstddef>
#include <cstdint>

#include "philox/kernels/dtype.h"
#include "philox/kernels/plan/layout.h"

namespace philox::internal {

// Copies `count` elements of `size` bytes between addresses with any steps.
// `size` is a power of two up to 16.
void CopyStrided(uint64_t from, uint64_t from_step, uint64_t to,
                 uint64_t to_step, size_t size, uint32_t count);

// The entries of array `p` for `count` elements of a run from `at` on, if they
// lie side by side, or else null.
const void* DenseEntries(const Layout& layout, const FillPosition& at, int p,
                         size_t size, uint32_t count);

// Copies the same entries side by side, wherever they lie.
void GatherEntries(const Layout& layout, const FillPosition& at, int p,
                   size_t size, uint32_t count, void* to);

// Writes the marker of `type`, which for a user's own class is all zeros.
void StoreMarker(const ElementType& type, void* out);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_INTERNAL_COPIES_H_

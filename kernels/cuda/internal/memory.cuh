// Loads and stores of a block's elements, as wide as their addresses allow.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_MEMORY_CUH_
#define PHILOX_KERNELS_CUDA_INTERNAL_MEMORY_CUH_

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "philox/kernels/plan/fill_slots.h"
#include "philox/kernels/plan/layout.h"
#include "philox/parameters.h"

namespace philox::internal {

// The widest access that divides `bytes`.
__host__ __device__ constexpr size_t AccessWidth(size_t bytes) {
  return bytes % 16 == 0 ? 16 : bytes & (0 - bytes);
}

// Values that move with as few instructions as their size allows.
template <typename Values>
struct alignas(AccessWidth(sizeof(Values))) Packet {
  Values values;
};

// Gives elements `first`, `first + stride` and so on of a piece the marker.
template <typename Value>
__device__ void StoreMarkers(const Layout& layout, uint64_t out, uint32_t first,
                             uint32_t count, uint32_t stride) {
  Value marker = InvalidValue<Value>();
  if constexpr (std::is_integral_v<Value> && !kIsSame<Value, bool>) {
    marker = static_cast<Value>(layout.integer_marker);
  }
#pragma unroll 1
  for (uint32_t i = first; i < count; i += stride) {
    *AsPointer<Value>(out + i * layout.run.step.out) = marker;
  }
  layout.report.Send();
}

// Writes a piece's part of a block's values, with one store if it can.
template <typename Value, int kK>
__device__ __forceinline__ void StorePiece(const Array<Value, kK>& values,
                                           const Piece& piece, uint64_t out,
                                           uint64_t step) {
  using Whole = Packet<Array<Value, kK>>;
  if (piece.count == kK && step == sizeof(Value) && out % alignof(Whole) == 0) {
    *AsPointer<Whole>(out) = {values};
  } else {
    StoreSlots(values, piece.skip, piece.count, out, step);
  }
}

// A block's entries of an array, in whole words where they are narrower. Taking
// a word apart would make the thread wait for its load.
template <typename T, int kK>
using Entries = Packet<
    Conditional<(sizeof(T) < 4 && sizeof(T) * kK % 4 == 0),
                Array<uint32_t, (sizeof(T) * kK + 3) / 4>, Array<T, kK>>>;

// Loads the entries of array `p` for the block whose slot 0 is `ahead` of `at`.
// Only slots [first, end) are in the output; the others repeat the nearest.
template <typename T, int kK>
__device__ __forceinline__ Entries<T, kK> LoadEntries(const Layout& layout,
                                                      const FillPosition& at,
                                                      int p, uint32_t ahead,
                                                      uint32_t first,
                                                      uint32_t end) {
  using Loaded = Entries<T, kK>;
  const uint64_t address = layout.EntryAddress(at, p, ahead);
  if (end - first == kK && layout.run.step.arrays[p] == sizeof(T) &&
      address % alignof(Loaded) == 0 &&
      (layout.jumps.bytes[p] == 0 ||
       layout.CountJumps(at, ahead) == layout.CountJumps(at, ahead + kK - 1))) {
    return *AsPointer<Loaded>(address);
  }
  Array<T, kK> each;
#pragma unroll
  for (uint32_t slot = 0; slot < kK; ++slot) {
    each[slot] = *AsPointer<T>(
        layout.EntryAddress(at, p, ahead + min(max(slot, first), end - 1)));
  }
  auto loaded = BitCast<Loaded>(each);
  if constexpr (!kIsSame<decltype(loaded.values), Array<T, kK>>) {
    // This keeps the compiler from merging the two paths slot by slot.
#pragma unroll
    for (uint32_t& word : loaded.values.elements) asm("" : "+r"(word));
  }
  return loaded;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_MEMORY_CUH_

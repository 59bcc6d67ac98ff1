// The bytes that a view touches.

#ifndef PHILOX_KERNELS_PLAN_REGION_H_
#define PHILOX_KERNELS_PLAN_REGION_H_

#include <cstddef>
#include <cstdint>

#include "philox/kernels/dtype.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_ref.h"
#include "philox/kernels/view.h"

namespace philox::internal {

// A view that has been checked, with its strides spelled out in bytes.
struct Region {
  char* data = nullptr;
  size_t element_size = 0;
  Shape shape;
  Strides byte_strides;
  uint64_t size = 0;  // In elements.
  // The first byte, and one past the last. Equal if the region is empty.
  uintptr_t begin = 0;
  uintptr_t end = 0;
};

// Refuses null and misaligned pointers, and sizes that overflow.
Region RegionOf(const char* name, const AnyView& view, const ElementType& type);
Region RegionOf(const char* name, const IndexSpan& span);
// For states that are one array, and already checked.
Region RegionOf(const char* name, const Positions& positions);
Region RegionOf(const StateWords& states);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_REGION_H_

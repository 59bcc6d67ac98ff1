#include "philox/kernels/plan/region.h"

#include <algorithm>
#include <cstdint>

#include "philox/kernels/refuse.h"

namespace philox::internal {

Region RegionOf(const char* name, const AnyView& view,
                const ElementType& type) {
  const int rank = view.shape.rank();
  const bool row_major = view.strides.rank() == 0;
  if (!row_major && view.strides.rank() != rank) {
    Refuse(name, " has shape ", view.shape, " but strides ", view.strides);
  }
  Region region = {static_cast<char*>(view.data), type.size, view.shape,
                   view.shape, CheckedSize(name, view.shape)};
  if (region.size == 0) return region;
  if (view.data == nullptr) Refuse(name, " is null");
  const auto address = reinterpret_cast<uintptr_t>(view.data);
  if ((address & (type.alignment - 1)) != 0) {
    Refuse(name, " at ", view.data, " is not aligned to ", type.alignment,
           " bytes");
  }

  region.begin = address;
  bool overflows = __builtin_add_overflow(address, type.size, &region.end);
  uint64_t dense_stride = 1;
  for (int d = rank - 1; d >= 0; --d) {
    const uint64_t extent = view.shape[d];
    const int64_t stride = extent == 1 ? 0
                           : row_major ? static_cast<int64_t>(dense_stride)
                                       : view.strides[d];
    dense_stride *= extent;
    int64_t reach = 0;
    overflows |=
        __builtin_mul_overflow(stride, type.size, &region.byte_strides[d]);
    overflows |=
        __builtin_mul_overflow(region.byte_strides[d], extent - 1, &reach);
    uintptr_t& edge = reach < 0 ? region.begin : region.end;
    overflows |= __builtin_add_overflow(edge, reach, &edge);
  }
  // No machine has addresses of more than 57 bits.
  if (overflows || (region.end - region.begin) >> 57 != 0) {
    Refuse(name, " does not fit in memory: it has shape ", view.shape,
           " and strides ", view.strides);
  }
  return region;
}

Region RegionOf(const char* name, const IndexSpan& span) {
  return RegionOf(
      name, {const_cast<void*>(span.data), span.size, span.stride},
      span.width == 8 ? kElementType<uint64_t> : kElementType<uint32_t>);
}

Region RegionOf(const char* name, const Positions& positions) {
  return RegionOf(
      name,
      {const_cast<void*>(positions.data),
       {positions.size, positions.steps},
       {positions.stride, positions.step_stride}},
      positions.width == 8 ? kElementType<uint64_t> : kElementType<uint32_t>);
}

Region RegionOf(const StateWords& states) {
  return RegionOf(
      "states",
      {states.counter, {states.count, 3}, {states.stride, states.word_stride}},
      kElementType<uint64_t>);
}

}  // namespace philox::internal

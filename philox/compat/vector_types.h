// CUDA's vector types, or where there is no CUDA, structs with their layout.

#ifndef PHILOX_COMPAT_VECTOR_TYPES_H_
#define PHILOX_COMPAT_VECTOR_TYPES_H_

#include "philox/portability.h"

#if defined(__CUDACC__) || defined(__HIPCC__)
// The compiler has declared them.
#elif __has_include(<cuda_runtime_api.h>)
#include <vector_types.h>
#else
// NOLINTBEGIN(readability-identifier-naming)
// clang-format off
struct alignas(8) uint2 { unsigned x, y; };
struct alignas(16) uint4 { unsigned x, y, z, w; };
struct alignas(8) float2 { float x, y; };
struct alignas(16) float4 { float x, y, z, w; };
struct alignas(16) double2 { double x, y; };
struct alignas(16) double4 { double x, y, z, w; };
// clang-format on
// NOLINTEND(readability-identifier-naming)
#endif

namespace philox::internal {

// CUDA 13 deprecates double4, but cuRAND still returns it. Only this function
// names the type.
#ifdef __NV_SILENCE_DEPRECATION_BEGIN
__NV_SILENCE_DEPRECATION_BEGIN
#endif
PHILOX_FORCE_INLINE double4 Concatenate(const double2& a, const double2& b) {
  return {a.x, a.y, b.x, b.y};
}
#ifdef __NV_SILENCE_DEPRECATION_END
__NV_SILENCE_DEPRECATION_END
#endif

}  // namespace philox::internal

#endif  // PHILOX_COMPAT_VECTOR_TYPES_H_

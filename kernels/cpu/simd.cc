// Compiles the SIMD passes for AVX2, AVX-512 and NEON, with no -march flag.
// Other targets' vectors cannot sit in structs, or lack a fused multiply-add.

// Before any target's attributes apply, so that the linker never keeps a wide
// copy of a function that baseline code shares.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "philox/distributions/all.h"
#include "philox/kernels/cpu/op_loops.h"
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/cpu/scalar_kernel.h"
#include "philox/kernels/cpu/tile.h"

#ifndef HWY_TARGET_INCLUDE
#ifdef __aarch64__
// Every such CPU has NEON. Highway's attributes would add AES, which some lack,
// and g++ could then not inline a vector's constructor into our structs'.
#define HWY_COMPILE_ONLY_STATIC
#define TOOLCHAIN_MISS_SYS_AUXV_H  // The one switch for them in Highway 1.0.
#define HWY_DISABLED_TARGETS (HWY_NEON - 1)
#else
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS ((HWY_AVX3 - 1) | HWY_SSE4 | HWY_SSSE3)
#endif
#define HWY_TARGET_INCLUDE "philox/kernels/cpu/simd.cc"
#endif
// clang-format off
#include "hwy/foreach_target.h"
#include "hwy/cache_control.h"
#include "hwy/highway.h"
// clang-format on

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || \
    (HWY_ARCH_ARM_A64 && HWY_TARGET < HWY_EMU128)

// clang-format off
#include "philox/kernels/cpu/simd_isa-inl.h"
#include "philox/kernels/cpu/simd_philox-inl.h"
#include "philox/kernels/cpu/simd_direct-inl.h"
#include "philox/kernels/cpu/simd_retries-inl.h"
#include "philox/kernels/cpu/simd_arrays-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {
namespace {

void Stream(const char* from, size_t bytes, char* to) {
  // Part of a cache line written this way costs more than a whole one.
  constexpr size_t kLine = 64;
  const Tag<uint8_t> tag;
  size_t i = std::min(bytes, (0 - reinterpret_cast<uintptr_t>(to)) % kLine);
  const size_t end = i + (bytes - i) / kLine * kLine;
  std::memcpy(to, from, i);
  for (; i < end; i += hn::MaxLanes(tag)) {
    hn::Stream(hn::LoadU(tag, reinterpret_cast<const uint8_t*>(from + i)), tag,
               reinterpret_cast<uint8_t*>(to + i));
  }
  std::memcpy(to + end, from + end, bytes - end);
}

void FinishStreaming() { hwy::FlushStream(); }

template <typename D>
constexpr Transform TransformOf() {
  if constexpr (kIsSame<D, BernoulliBits>) {
    return TransformPackedBits;
  } else if constexpr (kKindOf<D> == SamplerKind::kWholeBlock) {
    return nullptr;
  } else if constexpr (kIsRawBits<D>) {
    return CopyWords;
  } else {
    static_assert(sizeof(BlockValues<D>) <= kMaxBytesPerBlock);
    if constexpr (kKindOf<D> == SamplerKind::kDirect) {
      return TransformDirect<D>;
    } else {
      return TransformRetrying<D>;
    }
  }
}

template <typename... Ds>
Transform FindTransform(int catalog_index, TypeList<Ds...> /*list*/) {
  static constexpr Transform kTransforms[] = {TransformOf<Ds>()...};
  return kTransforms[catalog_index];
}

Transform ListedTransform(int catalog_index) {
  return FindTransform(catalog_index, Distributions{});
}

Transform ArrayTransform(int index) {
  return FindArrayTransform(index, ArrayDistributions{});
}

EntryCheck ListedEntryCheck(int index) {
  return FindEntryCheck(index, CheckedTypes{});
}

struct ThisTarget {
  template <typename Loop, typename... Arguments>
  HWY_FLATTEN static void Run(Arguments... arguments) {
    Loop::template Run<Isa>(arguments...);
  }
};
constexpr OpLoops kOps = OpLoops::For<ThisTarget>();

constexpr Passes kPasses = {
    Consecutive,     Gathered,       Stream,           FinishStreaming,
    ListedTransform, ArrayTransform, ListedEntryCheck, &kOps};

}  // namespace
}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // The targets that we build.

#if HWY_ONCE
namespace philox::internal {

const Passes* SimdPasses([[maybe_unused]] cpu::InstructionSet set) {
  [[maybe_unused]] static const int64_t supported = hwy::SupportedTargets();
#if HWY_TARGETS & HWY_AVX3
  if (set == cpu::InstructionSet::kAvx512 && (supported & HWY_AVX3) != 0) {
    return &N_AVX3::kPasses;
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (set == cpu::InstructionSet::kAvx2 && (supported & HWY_AVX2) != 0) {
    return &N_AVX2::kPasses;
  }
#endif
#if HWY_ARCH_ARM_A64 && HWY_TARGET < HWY_EMU128
  if (set == cpu::InstructionSet::kNeon) return &HWY_NAMESPACE::kPasses;
#endif
  return nullptr;
}

}  // namespace philox::internal
#endif  // HWY_ONCE

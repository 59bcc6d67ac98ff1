// Compiles a distribution's sampler, or any loop over math::Lanes, for each
// instruction set. Highway has this file include itself once for each, so it
// has no guard, and a source file includes it once.
//
//   const TileSampler normals = SimdSampler<Normal<float>>(call.set);
//   RunLoop<MyLoop>(call.set, x, n);  // MyLoop::Run<Isa>(x, n), force-inlined.

// These come before any target's attributes apply, so that the linker never
// keeps a wide copy of a function that baseline code shares.
#include <algorithm>
#include <cstddef>
#include <cstring>

#include "philox/draw.h"
#include "philox/kernels/cpu/internal/highway_targets.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/scalar_kernel.h"
#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/registry/prepared.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "philox/kernels/cpu/internal/simd.h"
// clang-format off
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
// clang-format on

#if PHILOX_ON_SIMD_TARGET

// clang-format off
#include "philox/kernels/cpu/internal/simd_isa-inl.h"
#include "philox/kernels/cpu/internal/simd_direct-inl.h"
#include "philox/kernels/cpu/internal/simd_retries-inl.h"
#include "philox/kernels/cpu/internal/simd_arrays-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace philox::internal::HWY_NAMESPACE {

template <typename D>
using NamesBit = typename D::Bit;

// The code for this instruction set. A whole-block sampler has none.
struct Compiled {
  template <typename D>
  static constexpr TileSampler kForScalars = [] {
    static_assert(sizeof(BlockValues<D>) <= kMaxBytesPerBlock);
    if constexpr (kCompiles<NamesBit, D>) {
      return SamplePackedBits<D, false>;
    } else if constexpr (kIsWholeBlock<D>) {
      return nullptr;
    } else if constexpr (kIsBitsSampler<SamplerOf<D>>) {
      return CopyWords;
    } else if constexpr (kIsDirect<D>) {
      return SampleDirect<PreparedOf<D>>;
    } else {
      return SampleRetrying<PreparedOf<D>>;
    }
  }();

  template <typename D>
  static constexpr TileSampler kForArrays = [] {
    if constexpr (kCompiles<NamesBit, D>) {
      return SamplePackedBits<D, true>;
    } else if constexpr (kIsWholeBlock<D>) {
      return nullptr;
    } else {
      static_assert(kHasPrepare<D>,
                    "A distribution of the library with parameters needs a "
                    "Prepare, which is how arrays of them reach its sampler.");
      if constexpr (kIsDirect<D>) {
        return SampleDirectWithArrays<D>;
      } else if constexpr (KindOf<SamplerOf<D>>::kRetriesInLanes) {
        return SampleRetryingInLanes<D>;
      } else {
        return SampleRetryingWithArrays<D>;
      }
    }
  }();

  template <typename D>
  static constexpr EntryCheck kEntryCheck = AreEntriesValid<D>;

  template <typename Loop, typename... Arguments>
  HWY_FLATTEN static auto Run(Arguments... arguments) {
    return Loop::template Run<Isa>(arguments...);
  }
};

}  // namespace philox::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // PHILOX_ON_SIMD_TARGET

#if HWY_ONCE
namespace philox::internal {

struct CompiledWithoutSimd {
  template <typename D>
  static constexpr TileSampler kForScalars = nullptr;
  template <typename D>
  static constexpr TileSampler kForArrays = nullptr;
  template <typename D>
  static constexpr EntryCheck kEntryCheck = nullptr;

  template <typename Loop, typename... Arguments>
  static auto Run(Arguments... arguments) {
    return Loop::template Run<math::ScalarIsa>(arguments...);
  }
};

// Returns `visit(Compiled{})` for `set`, which this CPU must have.
template <typename Visit>
auto VisitCompiled([[maybe_unused]] cpu::InstructionSet set,
                   const Visit& visit) {
#if HWY_TARGETS & HWY_AVX3
  if (set == cpu::InstructionSet::kAvx512) return visit(N_AVX3::Compiled{});
#endif
#if HWY_TARGETS & HWY_AVX2
  if (set == cpu::InstructionSet::kAvx2) return visit(N_AVX2::Compiled{});
#endif
#if PHILOX_ON_NEON
  if (set == cpu::InstructionSet::kNeon) {
    return visit(HWY_NAMESPACE::Compiled{});
  }
#endif
  return visit(CompiledWithoutSimd{});
}

// These three give null where there is only scalar code.
template <typename D>
TileSampler SimdSampler(cpu::InstructionSet set) {
  return VisitCompiled(
      set, [](auto code) { return decltype(code)::template kForScalars<D>; });
}
template <typename D>
TileSampler SimdArraySampler(cpu::InstructionSet set) {
  return VisitCompiled(
      set, [](auto code) { return decltype(code)::template kForArrays<D>; });
}
template <typename D>
EntryCheck SimdEntryCheck(cpu::InstructionSet set) {
  return VisitCompiled(
      set, [](auto code) { return decltype(code)::template kEntryCheck<D>; });
}

template <typename Loop, typename... Arguments>
auto RunLoop(cpu::InstructionSet set, Arguments... arguments) {
  return VisitCompiled(set, [&](auto code) {
    return decltype(code)::template Run<Loop>(arguments...);
  });
}

}  // namespace philox::internal
#endif  // HWY_ONCE

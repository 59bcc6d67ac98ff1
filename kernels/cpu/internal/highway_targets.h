// Has Highway compile for AVX2, AVX-512 and NEON, with no -march flag. Other
// targets' vectors cannot sit in structs, or lack a fused multiply-add.

#ifndef PHILOX_KERNELS_CPU_INTERNAL_HIGHWAY_TARGETS_H_
#define PHILOX_KERNELS_CPU_INTERNAL_HIGHWAY_TARGETS_H_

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

// For #if: whether Highway is now compiling for one of those.
#define PHILOX_ON_SIMD_TARGET \
  (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || PHILOX_ON_NEON)
#define PHILOX_ON_NEON (HWY_ARCH_ARM_A64 && HWY_TARGET < HWY_EMU128)

#endif  // PHILOX_KERNELS_CPU_INTERNAL_HIGHWAY_TARGETS_H_

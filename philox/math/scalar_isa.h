// The lane operations for one value, on a CPU or in a CUDA thread. Each is a
// single correctly rounded step that the caller's compiler flags cannot alter.

#ifndef PHILOX_MATH_SCALAR_ISA_H_
#define PHILOX_MATH_SCALAR_ISA_H_

#include "philox/block.h"
#include "philox/portability.h"

namespace philox::math {
namespace rounded {

#ifdef __CUDA_ARCH__

// Single precision is inline PTX, because --use_fast_math flushes subnormals
// even in intrinsics and comparisons. It leaves double precision alone.
#define PHILOX_BINARY_OP(Name, ptx, intrinsic)                 \
  __device__ __forceinline__ float Name(float a, float b) {    \
    asm(ptx " %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));        \
    return a;                                                  \
  }                                                            \
  __device__ __forceinline__ double Name(double a, double b) { \
    return intrinsic(a, b);                                    \
  }
PHILOX_BINARY_OP(Add, "add.rn.f32", __dadd_rn)
PHILOX_BINARY_OP(Sub, "sub.rn.f32", __dsub_rn)
PHILOX_BINARY_OP(Mul, "mul.rn.f32", __dmul_rn)
PHILOX_BINARY_OP(Div, "div.rn.f32", __ddiv_rn)
#undef PHILOX_BINARY_OP

__device__ __forceinline__ float Fma(float a, float b, float c) {
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(a) : "f"(a), "f"(b), "f"(c));
  return a;
}
__device__ __forceinline__ double Fma(double a, double b, double c) {
  return __fma_rn(a, b, c);
}

__device__ __forceinline__ float Negate(float a) {
  asm("neg.f32 %0, %1;" : "=f"(a) : "f"(a));
  return a;
}
__device__ __forceinline__ float Abs(float a) {
  asm("abs.f32 %0, %1;" : "=f"(a) : "f"(a));
  return a;
}
__device__ __forceinline__ double Abs(double a) { return fabs(a); }

__device__ __forceinline__ float Min(float a, float b) {
  asm("min.f32 %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));
  return a;
}
__device__ __forceinline__ float Max(float a, float b) {
  asm("max.f32 %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));
  return a;
}

#define PHILOX_COMPARISON(Name, ptx)                               \
  __device__ __forceinline__ bool Name(float a, float b) {         \
    int holds;                                                     \
    asm("{.reg .pred p; " ptx " p, %1, %2; selp.s32 %0, 1, 0, p;}" \
        : "=r"(holds)                                              \
        : "f"(a), "f"(b));                                         \
    return holds != 0;                                             \
  }
PHILOX_COMPARISON(Less, "setp.lt.f32")
PHILOX_COMPARISON(LessEqual, "setp.le.f32")
PHILOX_COMPARISON(Equal, "setp.eq.f32")
#undef PHILOX_COMPARISON

// One Newton step on the hardware's estimate rounds correctly wherever no
// step leaves the normal range, which spares sqrt.rn's range check.
__device__ __forceinline__ float Sqrt(float a) {
  float inverse;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(a));
  const float root = Mul(a, inverse);
  return Fma(Fma(Negate(root), root, a), Mul(inverse, 0.5f), root);
}
__device__ __forceinline__ double Sqrt(double a) {
  double estimate;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(a));
  // A cubic step first takes the estimate from 22 bits to all 53.
  const double error = Fma(-a, Mul(estimate, estimate), 1.0);
  const double inverse =
      Fma(Fma(error, 0.375, 0.5), Mul(estimate, error), estimate);
  const double root = Mul(a, inverse);
  return Fma(Fma(-root, root, a), Mul(inverse, 0.5), root);
}

__device__ __forceinline__ float RoughLog2(float a) {
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(a) : "f"(a));
  return a;
}

__device__ __forceinline__ double Widen(float a) {
  double wide;
  asm("cvt.f64.f32 %0, %1;" : "=d"(wide) : "f"(a));
  return wide;
}
__device__ __forceinline__ float Narrow(double a) {
  float narrow;
  asm("cvt.rn.f32.f64 %0, %1;" : "=f"(narrow) : "d"(a));
  return narrow;
}

#else  // The host.

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || \
    defined(__ASSOCIATIVE_MATH__) || defined(__NO_SIGNED_ZEROS__)
__attribute__((
    error("philox: -ffast-math and its parts change floating-point results, so "
          "values would differ between builds. Compile this file without "
          "them, or call the precompiled cpu::Fill."))) void
RefuseFastMath();
#else
PHILOX_FORCE_INLINE void RefuseFastMath() {}
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "philox: x87 arithmetic rounds twice. Compile with -msse2 -mfpmath=sse."
#endif

// Clang has fast-math modes that no macro reveals.
#if defined(__clang__) && defined(__x86_64__)
#pragma float_control(precise, on, push)
#endif

// Hides where `x` came from, so that no compiler can fuse or reorder the step
// that made it with a step that uses it, ours or the caller's.
template <typename T>
PHILOX_FORCE_INLINE T Seal(T x) {
  RefuseFastMath();
#if defined(__x86_64__)
  asm("" : "+x"(x));
#elif defined(__aarch64__)
  asm("" : "+w"(x));
#else
  asm("" : "+m"(x));
#endif
  return x;
}

template <typename T>
PHILOX_FORCE_INLINE T Add(T a, T b) {
  return Seal(a + b);
}
template <typename T>
PHILOX_FORCE_INLINE T Sub(T a, T b) {
  return Seal(a - b);
}
template <typename T>
PHILOX_FORCE_INLINE T Mul(T a, T b) {
  return Seal(a * b);
}
template <typename T>
PHILOX_FORCE_INLINE T Div(T a, T b) {
  return Seal(a / Seal(b));
}

template <typename T>
PHILOX_FORCE_INLINE T Fma(T a, T b, T c) {
  constexpr bool kSingle = sizeof(T) == 4;
#if defined(__x86_64__) && !defined(__FMA__)
  // Under default flags the builtin is a library call, four times as slow.
  if (__builtin_expect(__builtin_cpu_supports("fma"), 1)) {
    RefuseFastMath();
    // Volatile, or the compiler may run it ahead of the check.
    if constexpr (kSingle) {
      asm volatile("vfmadd213ss {%2, %1, %0|%0, %1, %2}"
                   : "+x"(a)
                   : "x"(b), "x"(c));
    } else {
      asm volatile("vfmadd213sd {%2, %1, %0|%0, %1, %2}"
                   : "+x"(a)
                   : "x"(b), "x"(c));
    }
    return a;
  }
#endif
  if constexpr (kSingle) {
    return Seal(__builtin_fmaf(a, b, c));
  } else {
    return Seal(__builtin_fma(a, b, c));
  }
}

PHILOX_FORCE_INLINE float Sqrt(float a) { return Seal(__builtin_sqrtf(a)); }
PHILOX_FORCE_INLINE double Sqrt(double a) { return Seal(__builtin_sqrt(a)); }
PHILOX_FORCE_INLINE float RoughLog2(float a) { return __builtin_log2f(a); }
PHILOX_FORCE_INLINE float Abs(float a) { return __builtin_fabsf(a); }
PHILOX_FORCE_INLINE double Abs(double a) { return __builtin_fabs(a); }
PHILOX_FORCE_INLINE double Widen(float a) { return Seal<double>(a); }
PHILOX_FORCE_INLINE float Narrow(double a) {
  return Seal(static_cast<float>(a));
}

#if defined(__clang__) && defined(__x86_64__)
#pragma float_control(pop)
#endif

#endif  // __CUDA_ARCH__

template <typename T>
PHILOX_FORCE_INLINE T Negate(T a) {
  return -a;
}
template <typename T>
PHILOX_FORCE_INLINE bool Less(T a, T b) {
  return a < b;
}
template <typename T>
PHILOX_FORCE_INLINE bool LessEqual(T a, T b) {
  return a <= b;
}
template <typename T>
PHILOX_FORCE_INLINE bool Equal(T a, T b) {
  return a == b;
}
template <typename T>
PHILOX_FORCE_INLINE T Min(T a, T b) {
  return a < b ? a : b;
}
template <typename T>
PHILOX_FORCE_INLINE T Max(T a, T b) {
  return a > b ? a : b;
}

}  // namespace rounded

// The vocabulary behind Lanes, which documents it. kernels/cpu/internal/
// simd_isa-inl.h has the same for vectors.
struct ScalarIsa {
  template <typename T>
  using Vector = T;
  template <typename Unsigned>
  using Mask = bool;
  static constexpr bool kMixesWidths = true;

  template <typename T>
  PHILOX_FORCE_INLINE static constexpr T Broadcast(T a) {
    return a;
  }

  template <typename T>
  PHILOX_FORCE_INLINE static T Add(T a, T b) {
    if constexpr (internal::kIsFloat<T>) {
      return rounded::Add(a, b);
    } else {
      return static_cast<T>(a + b);
    }
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Sub(T a, T b) {
    if constexpr (internal::kIsFloat<T>) {
      return rounded::Sub(a, b);
    } else {
      return static_cast<T>(a - b);
    }
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Mul(T a, T b) {
    return rounded::Mul(a, b);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Div(T a, T b) {
    return rounded::Div(a, b);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Fma(T a, T b, T c) {
    return rounded::Fma(a, b, c);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Sqrt(T a) {
    return rounded::Sqrt(a);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T RoughLog2(T a) {
    return rounded::RoughLog2(a);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Negate(T a) {
    return rounded::Negate(a);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Abs(T a) {
    return rounded::Abs(a);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Min(T a, T b) {
    return rounded::Min(a, b);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Max(T a, T b) {
    return rounded::Max(a, b);
  }

  template <typename T>
  PHILOX_FORCE_INLINE static T And(T a, T b) {
    return a & b;
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Or(T a, T b) {
    return a | b;
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Xor(T a, T b) {
    return a ^ b;
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T ShiftLeft(T a, int bits) {
    return a << bits;
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T ShiftRight(T a, int bits) {
    return a >> bits;
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Remainder(T a, T b) {
    return a % b;
  }
  PHILOX_FORCE_INLINE static uint64_t MulLowHalves(uint64_t a, uint64_t b) {
    const auto product = internal::MulWide(internal::Low(a), internal::Low(b));
    return internal::Join(product.low, product.high);
  }

  template <typename T>
  PHILOX_FORCE_INLINE static bool Less(T a, T b) {
    return rounded::Less(a, b);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static bool LessEqual(T a, T b) {
    return rounded::LessEqual(a, b);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static bool Equal(T a, T b) {
    return rounded::Equal(a, b);
  }
  template <typename T>
  PHILOX_FORCE_INLINE static T Select(bool mask, T a, T b) {
    return mask ? a : b;
  }

  PHILOX_FORCE_INLINE static bool Any(bool mask) { return mask; }

  template <typename To, typename From>
  PHILOX_FORCE_INLINE static To Reinterpret(From a) {
    return internal::BitCast<To>(a);
  }
  template <typename To, typename From>
  PHILOX_FORCE_INLINE static To Convert(From a) {
    if constexpr (internal::kIsSame<From, float> &&
                  internal::kIsSame<To, double>) {
      return rounded::Widen(a);
    } else if constexpr (internal::kIsSame<From, double> &&
                         internal::kIsSame<To, float>) {
      return rounded::Narrow(a);
    } else {
      return static_cast<To>(a);
    }
  }

  // The rest moves data, and is not part of the math's vocabulary.

  using Narrowest = ScalarIsa;
  template <typename T>
  static constexpr size_t kLanes = 1;

  // Widens an unsigned integer to T if it is narrower.
  template <typename T, typename From>
  PHILOX_FORCE_INLINE static T Load(const From* from) {
    From value;
    memcpy(&value, from, sizeof(value));
    return value;
  }
  // Keeps the low bits of an unsigned integer if To is narrower.
  template <typename To, typename T>
  PHILOX_FORCE_INLINE static void Store(T a, To* to) {
    const auto value = static_cast<To>(a);
    memcpy(to, &value, sizeof(value));
  }
};

}  // namespace philox::math

#endif  // PHILOX_MATH_SCALAR_ISA_H_

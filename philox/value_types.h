// The 16-bit and complex types that distributions yield.
//
// Each stands for every type with its layout: Normal<__half> and
// Normal<std::complex<float>> work, and a fill of Normal<Half> accepts a
// __half*.

#ifndef PHILOX_VALUE_TYPES_H_
#define PHILOX_VALUE_TYPES_H_

#include "philox/math/lanes.h"
#include "philox/portability.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
struct __half;
struct __nv_bfloat16;
struct float2;
struct double2;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace philox {

template <int kExponentBits>
struct Float16;
using Half = Float16<5>;
using BFloat16 = Float16<8>;

template <typename T>
struct Complex;

// Maps a foreign type to ours. Specialize it to add one, such as a framework's
// own half type.
template <typename T, typename = void>
struct CanonicalType {
  using Type = T;
};
template <>
struct CanonicalType<__half> {
  using Type = Half;
};
template <>
struct CanonicalType<__nv_bfloat16> {
  using Type = BFloat16;
};
template <>
struct CanonicalType<float2> {
  using Type = Complex<float>;
};
template <>
struct CanonicalType<double2> {
  using Type = Complex<double>;
};
// NOLINTBEGIN(google-runtime-int): distinct from int64_t where that is long.
template <>
struct CanonicalType<long long> {
  using Type = int64_t;
};
template <>
struct CanonicalType<unsigned long long> {
  using Type = uint64_t;
};
// NOLINTEND(google-runtime-int)
// std::complex, cuda::std::complex, thrust::complex and their like.
template <typename T>
struct CanonicalType<T,
                     internal::Void<typename T::value_type,
                                    decltype(internal::Instance<T>().imag())>> {
  using Type = Complex<typename T::value_type>;
};

template <typename T>
using Canonical = typename CanonicalType<T>::Type;

namespace internal {
template <typename Foreign, typename Ours>
using EnableIfStandsFor = EnableIf<kIsSame<Canonical<Foreign>, Ours>>;
}  // namespace internal

// Storage for a float of 16 bits. It has no arithmetic.
template <int kExponentBits>
struct Float16 {
  static constexpr int kFractionBits = 15 - kExponentBits;
  static constexpr int kBias = (1 << (kExponentBits - 1)) - 1;
  static constexpr uint16_t kInfinity = 0x7FFF >> kFractionBits
                                                      << kFractionBits;
  static constexpr float kLargest = kExponentBits == 5 ? 65504 : 0x1.fep127f;

  uint16_t bits;

  // The floats that equal lanes of such bits.
  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float Widen(U narrow) {
    if constexpr (kExponentBits == 8) {
      return math::FromBits(narrow << 16);
#ifdef __CUDA_ARCH__
    } else if constexpr (U::kIsScalar) {
      float wide;
      asm("cvt.f32.f16 %0, %1;"
          : "=f"(wide)
          : "h"(static_cast<uint16_t>(narrow.raw)));
      return wide;
#endif
    } else {
      const U magnitude = narrow & 0x7FFF;
      const U rebias =
          Select(magnitude < kInfinity, U(127 - kBias), U(255 - 31));
      return math::FlipSign(
          Select(magnitude < 0x400, math::SignedToFloat(magnitude) * 0x1p-24f,
                 math::FromBits((magnitude << 13) + (rebias << 23))),
          narrow << 16);
    }
  }

  PHILOX_FORCE_INLINE explicit operator float() const {
    return Widen(math::Exact<uint32_t>(bits)).raw;
  }

  template <typename T, typename = internal::EnableIfStandsFor<T, Float16>>
  // NOLINTNEXTLINE(google-explicit-constructor): the same bits.
  PHILOX_FORCE_INLINE operator T() const {
    return internal::BitCast<T>(bits);
  }
};

template <typename T>
struct Complex {
  T re;
  T im;

  Complex() = default;
  // NOLINTBEGIN(google-explicit-constructor): the same number.
  PHILOX_FORCE_INLINE constexpr Complex(T real, T imaginary = 0)
      : re(real), im(imaginary) {}
  template <typename C, typename = internal::EnableIfStandsFor<C, Complex>>
  PHILOX_FORCE_INLINE Complex(const C& z)
      : Complex(internal::BitCast<Complex>(z)) {}
  template <typename C, typename = internal::EnableIfStandsFor<C, Complex>>
  PHILOX_FORCE_INLINE operator C() const {
    return C{re, im};
  }
  // NOLINTEND(google-explicit-constructor)
};

namespace internal {

template <typename T>
inline constexpr bool kIsFloat16 = kIsSame<T, Half> || kIsSame<T, BFloat16>;
template <typename T>
inline constexpr bool kIsComplex =
    kIsSame<T, Complex<float>> || kIsSame<T, Complex<double>>;
template <typename T>
inline constexpr bool kIsCountType =
    kIsSame<Canonical<T>, int32_t> || kIsSame<Canonical<T>, int64_t>;

}  // namespace internal

// The type in which values of type T are computed: float or double.
template <typename T>
using RealOf =
    internal::Conditional<internal::kIsSame<Canonical<T>, double> ||
                              internal::kIsSame<Canonical<T>, Complex<double>>,
                          double, float>;

namespace internal {

// The largest finite value of a float type T, or of each part of a complex one.
template <typename T>
inline constexpr RealOf<T> kLargestOf = math::Format<RealOf<T>>::kLargest;
template <int kExponentBits>
inline constexpr float kLargestOf<Float16<kExponentBits>> =
    Float16<kExponentBits>::kLargest;

}  // namespace internal

}  // namespace philox

#endif  // PHILOX_VALUE_TYPES_H_

// What the core needs from a compiler and its standard library. NVRTC has no
// standard library, so the few pieces used here are spelled out.

#ifndef PHILOX_PORTABILITY_H_
#define PHILOX_PORTABILITY_H_

#ifndef __CUDACC_RTC__
#include <cstddef>
#include <cstdint>
#include <cstring>
#endif

// TensorFlow defines these three macros with no guard. Ours have the same
// tokens, which makes either order of inclusion a legal redefinition.
#ifndef PHILOX_DEVICE_INLINE
#if defined(__CUDACC__) || defined(__HIPCC__)
#define PHILOX_DEVICE_FUNC __host__ __device__
#define PHILOX_INLINE __inline__
#else
#define PHILOX_DEVICE_FUNC
#define PHILOX_INLINE inline
#endif
#define PHILOX_DEVICE_INLINE PHILOX_DEVICE_FUNC PHILOX_INLINE
#endif

// Marks code that is generic over lanes. Forced inlining is what compiles it
// for the instruction set of the SIMD kernel that calls it. Other files may
// define it as `inline`, and then compile far faster under a sanitizer.
#ifndef PHILOX_FORCE_INLINE
#define PHILOX_FORCE_INLINE __attribute__((always_inline)) PHILOX_DEVICE_INLINE
#endif

// For a loop whose body is too large to repeat.
#ifdef __CUDA_ARCH__
#define PHILOX_NO_UNROLL _Pragma("unroll 1")
#else
#define PHILOX_NO_UNROLL
#endif

// Arrays stay in registers only if every loop over them is unrolled.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define PHILOX_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define PHILOX_UNROLL
#else
#define PHILOX_UNROLL _Pragma("GCC unroll 32")
#endif

namespace philox {

#ifdef __CUDACC_RTC__
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned int;
using uint64_t = unsigned long;
#else
using std::int16_t;
using std::int32_t;
using std::int64_t;
using std::int8_t;
using std::size_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
#endif

// A std::array that device code can use.
template <typename T, int N>
struct Array {
  T elements[N];

  PHILOX_FORCE_INLINE static constexpr int size() { return N; }
  PHILOX_FORCE_INLINE constexpr T& operator[](int i) { return elements[i]; }
  PHILOX_FORCE_INLINE constexpr const T& operator[](int i) const {
    return elements[i];
  }
  PHILOX_FORCE_INLINE constexpr const T* begin() const { return elements; }
  PHILOX_FORCE_INLINE constexpr const T* end() const { return elements + N; }

  PHILOX_DEVICE_INLINE friend constexpr bool operator==(const Array& a,
                                                        const Array& b) {
    for (int i = 0; i < N; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }
  PHILOX_DEVICE_INLINE friend constexpr bool operator!=(const Array& a,
                                                        const Array& b) {
    return !(a == b);
  }
};

namespace internal {

template <typename A, typename B>
inline constexpr bool kIsSame = false;
template <typename A>
inline constexpr bool kIsSame<A, A> = true;

template <typename T>
inline constexpr bool kIsFloat = kIsSame<T, float> || kIsSame<T, double>;

template <bool kCondition, typename Then, typename Else>
struct Choice {
  using Type = Then;
};
template <typename Then, typename Else>
struct Choice<false, Then, Else> {
  using Type = Else;
};
template <bool kCondition, typename Then, typename Else>
using Conditional = typename Choice<kCondition, Then, Else>::Type;

template <bool kCondition>
struct Gate {};
template <>
struct Gate<true> {
  using Type = void;
};
template <bool kCondition>
using EnableIf = typename Gate<kCondition>::Type;

template <typename...>
using Void = void;

// T, in a parameter that should convert to T and take no part in deducing it.
template <typename T>
using Undeduced = Conditional<true, T, void>;

// For unevaluated operands only.
template <typename T>
PHILOX_DEVICE_FUNC T& Instance();

// Whether the type Expression<T> can be formed.
template <template <typename> class Expression, typename T, typename = void>
inline constexpr bool kCompiles = false;
template <template <typename> class Expression, typename T>
inline constexpr bool kCompiles<Expression, T, Void<Expression<T>>> = true;

// The integer and float types as wide as T.
template <typename T>
using UnsignedLike =
    Conditional<sizeof(T) <= 2, Conditional<sizeof(T) == 1, uint8_t, uint16_t>,
                Conditional<sizeof(T) == 4, uint32_t, uint64_t>>;
template <typename T>
using SignedLike = Conditional<sizeof(T) == 4, int32_t, int64_t>;
template <typename T>
using FloatLike = Conditional<sizeof(T) == 4, float, double>;

template <typename To, typename From>
PHILOX_FORCE_INLINE To BitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  // The union skips To's constructor, which may be for the host only.
  union Storage {
    PHILOX_FORCE_INLINE Storage() {}  // NOLINT(modernize-use-equals-default)
    To value;
  } storage;
  memcpy(static_cast<void*>(&storage.value), &from, sizeof(To));
  return storage.value;
}

// array[i] by selects: on a GPU, a run-time subscript moves the whole array
// from registers to memory.
template <typename T, int N>
PHILOX_FORCE_INLINE constexpr T Pick(const Array<T, N>& array, int i) {
  T picked = array[0];
  PHILOX_UNROLL
  for (int j = 1; j < N; ++j) picked = i == j ? array[j] : picked;
  return picked;
}

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_PORTABILITY_H_

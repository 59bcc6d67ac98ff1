// Element types at run time, under NumPy's names.

#ifndef PHILOX_KERNELS_DTYPE_H_
#define PHILOX_KERNELS_DTYPE_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "philox/internal/type_list.h"
#include "philox/value_types.h"

namespace philox {

enum class DType {
  kBool,
  kInt8,
  kInt16,
  kInt32,
  kInt64,
  kUint8,
  kUint16,
  kUint32,
  kUint64,
  kFloat16,
  kBFloat16,
  kFloat32,
  kFloat64,
  kComplex64,
  kComplex128,
  kOther,  // A type of the user's own.
};

inline constexpr int kDTypeCount = static_cast<int>(DType::kOther) + 1;

namespace internal {

// In the order of DType.
using ElementTypes = TypeList<bool, int8_t, int16_t, int32_t, int64_t, uint8_t,
                              uint16_t, uint32_t, uint64_t, Half, BFloat16,
                              float, double, Complex<float>, Complex<double>>;
inline constexpr std::string_view kDTypeNames[] = {
    "bool",    "int8",      "int16",      "int32",   "int64",    "uint8",
    "uint16",  "uint32",    "uint64",     "float16", "bfloat16", "float32",
    "float64", "complex64", "complex128", "other"};

template <typename Visit, typename... Ts>
void VisitDType(DType dtype, Visit& visit, TypeList<Ts...> /*types*/) {
  int index = 0;
  ((index++ == static_cast<int>(dtype) ? void(visit(Ts{})) : void()), ...);
}

}  // namespace internal

template <typename T>
inline constexpr DType kDTypeOf =
    internal::ElementTypes::IndexOf<Canonical<T>>() < 0
        ? DType::kOther
        : static_cast<DType>(internal::ElementTypes::IndexOf<Canonical<T>>());

constexpr std::string_view NameOf(DType dtype) {
  return internal::kDTypeNames[static_cast<int>(dtype)];
}

// Calls `visit` with a zero of the type, unless it is kOther.
template <typename Visit>
void VisitDType(DType dtype, Visit&& visit) {
  internal::VisitDType(dtype, visit, internal::ElementTypes{});
}

// What the kernels need to know of an element.
struct ElementType {
  DType dtype;
  size_t size;
  size_t alignment;
};

template <typename T>
inline constexpr ElementType kElementType = {kDTypeOf<T>, sizeof(T),
                                             alignof(T)};

ElementType ElementTypeOf(DType dtype);

constexpr bool IsInteger(DType dtype) {
  return dtype >= DType::kInt8 && dtype <= DType::kUint64;
}
constexpr bool IsComplex(DType dtype) {
  return dtype == DType::kComplex64 || dtype == DType::kComplex128;
}

class DTypeSet {
 public:
  constexpr DTypeSet(std::initializer_list<DType> dtypes = {}) {
    for (const DType dtype : dtypes) Add(dtype);
  }

  constexpr void Add(DType dtype) { bits_ |= 1u << static_cast<int>(dtype); }
  constexpr bool Has(DType dtype) const {
    return (bits_ >> static_cast<int>(dtype) & 1) != 0;
  }

  // In the order of DType.
  std::vector<DType> ToVector() const;
  // Such as "float32, float64".
  std::string Names() const;

 private:
  unsigned bits_ = 0;
};

inline constexpr DTypeSet kRealDTypes = {DType::kFloat16, DType::kBFloat16,
                                         DType::kFloat32, DType::kFloat64};

}  // namespace philox

#endif  // PHILOX_KERNELS_DTYPE_H_

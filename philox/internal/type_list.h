// Lists of types, and the usual lists of value types.

#ifndef PHILOX_INTERNAL_TYPE_LIST_H_
#define PHILOX_INTERNAL_TYPE_LIST_H_

#include "philox/portability.h"
#include "philox/value_types.h"

namespace philox::internal {

template <typename... Ts>
struct TypeList {
  static constexpr int kSize = sizeof...(Ts);

  template <template <typename> class Template>
  using Apply = TypeList<Template<Ts>...>;

  // The position of T, or -1.
  template <typename T>
  PHILOX_DEVICE_INLINE static constexpr int IndexOf() {
    int found = -1;
    int index = 0;
    ((found = kIsSame<T, Ts> ? index : found, ++index), ...);
    return found;
  }

  template <typename... Us>
  PHILOX_DEVICE_INLINE constexpr TypeList<Ts..., Us...> operator+(
      TypeList<Us...> /*more*/) const {
    return {};
  }
};

// The list of Template<T> for each T of Types.
template <template <typename> class Template, typename Types>
using Over = typename Types::template Apply<Template>;

template <typename... Lists>
using Concat = decltype((Lists{} + ...));

using IntegerTypes = TypeList<int8_t, int16_t, int32_t, int64_t, uint8_t,
                              uint16_t, uint32_t, uint64_t>;
using CountTypes = TypeList<int32_t, int64_t>;
using FloatTypes = TypeList<float, double>;
using Float16Types = TypeList<Half, BFloat16>;
using RealTypes = Concat<FloatTypes, Float16Types>;
using InexactTypes =
    Concat<RealTypes, TypeList<Complex<float>, Complex<double>>>;

}  // namespace philox::internal

#endif  // PHILOX_INTERNAL_TYPE_LIST_H_

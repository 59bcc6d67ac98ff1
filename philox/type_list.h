// Lists of types.

#ifndef PHILOX_TYPE_LIST_H_
#define PHILOX_TYPE_LIST_H_

#include "philox/portability.h"

namespace philox::internal {

template <typename... Ts>
struct TypeList {
  static constexpr int kSize = sizeof...(Ts);

  template <template <typename> class Family>
  using Apply = TypeList<Family<Ts>...>;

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

template <template <typename> class Family, typename Types>
using Over = typename Types::template Apply<Family>;

template <typename... Lists>
using Concat = decltype((Lists{} + ...));

}  // namespace philox::internal

#endif  // PHILOX_TYPE_LIST_H_

// Distribution types at run time. Kernels are the only code that is compiled
// for each type; checks, layout and front ends work from a Descriptor.

#ifndef PHILOX_KERNELS_DESCRIPTOR_H_
#define PHILOX_KERNELS_DESCRIPTOR_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "philox/distributions/all.h"
#include "philox/draw.h"
#include "philox/kernels/dtype.h"
#include "philox/parameters.h"
#include "philox/sampler.h"

namespace philox {

inline constexpr int kMaxParameters = 4;
// No distribution in the catalog has a larger struct.
inline constexpr size_t kMaxListedSize = 32;

struct ParameterInfo {
  const char* name;
  ElementType type;
  size_t offset;       // Within the distribution's struct.
  const char* limits;  // Such as "finite and at least 0"; empty if none.
};

// A struct of parameters, and the values that they may take.
struct ParameterRules {
  struct Faults {
    unsigned outside_limits;  // Bit i is parameter i.
    const char* constraint;   // The first that is broken, or null.
  };

  const char* name;
  size_t size;  // Of the struct.
  std::vector<ParameterInfo> parameters;
  Faults (*find_faults)(const void* distribution);
};

struct Descriptor : ParameterRules {
  int catalog_index;  // -1 for a type of the user's own.
  ElementType value;
  int values_per_block;
  uint32_t blocks_per_element;
  void (*set_defaults)(void* distribution);

  Uint128 BlocksFor(uint64_t elements) const {
    return internal::BlocksFor(elements, values_per_block, blocks_per_element);
  }
};

// Every distribution that is compiled into the library.
const std::vector<Descriptor>& Catalog();

// Parameter `index` of `distribution` as text that reads back exactly.
std::string FormatParameter(const ParameterRules& type,
                            const void* distribution, size_t index);

namespace internal {

// The type on the list that has D's layout and values.
template <typename D>
struct Listed {
  using Type = D;
};
template <template <typename> class Family, typename T>
struct Listed<Family<T>> {
  using Type = Family<Canonical<T>>;
};
template <typename T>
struct Listed<Bits<T>> {
  using Type = Bits<UnsignedLike<T>>;
};

template <typename D>
inline constexpr int kCatalogIndex =
    Distributions::IndexOf<typename Listed<D>::Type>();

// A copy, since `erased` may be another spelling of D.
template <typename D>
D Unerase(const void* erased) {
  static_assert(std::is_trivially_copyable_v<D>);
  D distribution{};
  std::memcpy(static_cast<void*>(&distribution), erased, sizeof(D));
  return distribution;
}

template <typename D, typename = void>
inline constexpr const char* kNameOf = "distribution";
template <typename D>
inline constexpr const char* kNameOf<D, Void<decltype(D::kName)>> = D::kName;

template <typename D>
ParameterRules::Faults FindFaults(const void* erased) {
  D distribution = Unerase<D>(erased);
  BrokenRules limits;
  BrokenRules constraints;
  RequireLimits(distribution, ReadScalar{}, limits);
  RequireConstraints(distribution, ReadScalar{}, constraints);
  return {limits.bits, constraints.first};
}

// Not a lambda: Parameters() is device code too, so what it calls must be.
struct ParameterLister {
  const char* distribution;
  Array<ParameterInfo, 32> found = {};
  int count = 0;

  template <typename T, typename Allowed>
  PHILOX_DEVICE_INLINE void operator()(const char* name, const T& value,
                                       const Allowed& limits) {
    const auto offset = reinterpret_cast<const char*>(&value) - distribution;
    found[count++] = {name,
                      {kDTypeOf<T>, sizeof(T), alignof(T)},
                      static_cast<size_t>(offset),
                      limits.description};
  }
};

template <typename D>
ParameterRules MakeRules() {
  D defaults{};
  ParameterLister list = {reinterpret_cast<const char*>(&defaults)};
  VisitParameters(defaults, list);
  return {kNameOf<D>,
          sizeof(D),
          {list.found.begin(), list.found.begin() + list.count},
          FindFaults<D>};
}

template <typename D>
Descriptor MakeDescriptor() {
  return {MakeRules<D>(),
          kCatalogIndex<D>,
          kElementType<typename D::Value>,
          kValuesPerBlock<D>,
          kBlocksPerElement<D>,
          [](void* distribution) { new (distribution) D{}; }};
}

}  // namespace internal

template <typename D>
const Descriptor& Describe() {
  if constexpr (internal::kCatalogIndex<D> >= 0) {
    return Catalog()[internal::kCatalogIndex<D>];
  } else {
    static const auto& descriptor =
        *new Descriptor(internal::MakeDescriptor<D>());
    return descriptor;
  }
}

}  // namespace philox

#endif  // PHILOX_KERNELS_DESCRIPTOR_H_

// The kernels of part PHILOX_CATALOG_PART of the catalog. The build compiles
// this file once for each of the kCatalogParts parts.

#include "philox/distributions/all.h"
#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/flat_kernel.cuh"
#include "philox/kernels/cuda/launcher.cuh"

namespace philox::internal {
namespace {

template <typename D>
constexpr Launchers LaunchersIfHere() {
  if constexpr (kCatalogIndex<D> % kCatalogParts == PHILOX_CATALOG_PART) {
    Launchers launchers = kLaunchers<D>;
    launchers.flat = LaunchFlat<D>;
    return launchers;
  } else {
    return {};
  }
}

template <typename... Ds>
Launchers Find(int catalog_index, TypeList<Ds...> /*list*/) {
  static constexpr Launchers kHere[] = {LaunchersIfHere<Ds>()...};
  return kHere[catalog_index];
}

}  // namespace

template <>
Launchers ListedLaunchers<PHILOX_CATALOG_PART>(int catalog_index) {
  return Find(catalog_index, Distributions{});
}

}  // namespace philox::internal

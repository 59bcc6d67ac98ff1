// The kernels of part PHILOX_CATALOG_PART of the catalog. The build compiles
// this file once for each of the kCatalogParts parts.

#include "philox/distributions/all.h"
#include "philox/kernels/cuda/device_fill.h"
#include "philox/kernels/cuda/launcher.cuh"

namespace philox::internal {
namespace {

template <typename D>
constexpr Launcher LauncherIfHere() {
  if constexpr (kCatalogIndex<D> % kCatalogParts == PHILOX_CATALOG_PART) {
    return LaunchFill<D>;
  } else {
    return nullptr;
  }
}

template <typename... Ds>
Launcher Find(int catalog_index, TypeList<Ds...> /*list*/) {
  static constexpr Launcher kLaunchers[] = {LauncherIfHere<Ds>()...};
  return kLaunchers[catalog_index];
}

}  // namespace

template <>
Launcher ListedLauncher<PHILOX_CATALOG_PART>(int catalog_index) {
  return Find(catalog_index, Distributions{});
}

}  // namespace philox::internal

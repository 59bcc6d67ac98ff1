// The build compiles each family.cc and family.cu once for every family, so
// that editing a distribution recompiles only its own. For
// philox/families/gamma.h, it defines PHILOX_FAMILY_FILE as gamma and
// PHILOX_FAMILY as GammaFamily.

#ifndef PHILOX_KERNELS_REGISTRY_THIS_FAMILY_H_
#define PHILOX_KERNELS_REGISTRY_THIS_FAMILY_H_

#define PHILOX_QUOTE(path) #path
#define PHILOX_EXPAND_AND_QUOTE(path) PHILOX_QUOTE(path)
// clang-format off
#include PHILOX_EXPAND_AND_QUOTE(philox/families/PHILOX_FAMILY_FILE.h)
// clang-format on

namespace philox::internal {

using ThisFamily = PHILOX_FAMILY;

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_REGISTRY_THIS_FAMILY_H_

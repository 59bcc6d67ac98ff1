// The error for arguments that break their schema's rules.

#ifndef PHILOX_KERNELS_REGISTRY_FAULTS_H_
#define PHILOX_KERNELS_REGISTRY_FAULTS_H_

#include <cstddef>
#include <functional>
#include <string>

#include "philox/kernels/registry/schema.h"

namespace philox::internal {

// Throws the error for the first of `faults` in the struct `scalars`. If it
// holds entries of arrays, `subscript` gives each argument's, such as "[2, 0]".
[[noreturn]] void RefuseFaults(
    const Schema& schema, const void* scalars, const Faults& faults,
    const std::function<std::string(size_t)>& subscript = {});

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_REGISTRY_FAULTS_H_

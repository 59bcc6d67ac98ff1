// The ops on a CUDA device, without CUDA's headers. A build links either
// cuda.cc or no_cuda.cc.

#ifndef PHILOX_PYTHON_BINDING_CUDA_H_
#define PHILOX_PYTHON_BINDING_CUDA_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "philox/kernels/on_invalid.h"
#include "philox/kernels/ops.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_input.h"
#include "python/binding/call.h"

namespace philox::python {

using Op = std::variant<AnyDistribution, AnyPermutation, AnyDirichlet,
                        AnyCategorical, AnyMap>;

struct FillRequest {
  Op op;
  internal::StateInput state;
  bool state_on_host;
  const AnyView& out;
  const Placement& where;
  OnInvalid on_invalid;
};

// Advances `state`, after copying it to `snapshot` if there is one.
struct SkipRequest {
  internal::StateWords state;
  Uint128 blocks;
  std::optional<internal::StateWords> snapshot;
};

struct FoldInRequest {
  internal::StateWords parent;
  std::variant<uint64_t, std::string_view> data;
  internal::StateWords child;
};

struct SplitRequest {
  internal::StateWords parent;
  internal::StateWords children;
};

using Request =
    std::variant<FillRequest, SkipRequest, FoldInRequest, SplitRequest>;

bool BuiltWithCuda();
void RunOnCuda(const Request& request, const Target& target);

// Releases `objects` once the target's stream has run what is queued so far.
void KeepUntilStreamPasses(nb::object objects, const Target& target);

// Throws the late error of a bad entry, if there is one. With `wait`, it first
// waits for every device that an op has run on.
void CheckDevices(bool wait);

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_CUDA_H_

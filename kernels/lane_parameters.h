// Samplers whose lanes each have parameters of their own, on the CPU and CUDA.

#ifndef PHILOX_KERNELS_LANE_PARAMETERS_H_
#define PHILOX_KERNELS_LANE_PARAMETERS_H_

#include <type_traits>

#include "philox/parameters.h"
#include "philox/portability.h"
#include "philox/sampler.h"

namespace philox::internal {

// How many parameters D's PrepareLanes takes; 0 if it has none.
template <typename D, typename = void>
inline constexpr int kLaneParameters = 0;
template <typename D>
inline constexpr int kLaneParameters<D, Void<decltype(D::kLaneParameters)>> =
    D::kLaneParameters;

// Their type.
template <typename D>
using LaneParameter = Conditional<std::is_integral_v<typename D::Value>, double,
                                  RealOf<typename D::Value>>;

// The position of `member` among the parameters of `distribution`. Once
// inlined, this is a constant.
template <typename D>
PHILOX_FORCE_INLINE int IndexOfMember(D& distribution, const void* member) {
  int index = 0;
  int found = 0;
  const auto compare = [&](const char* /*name*/, const auto& parameter,
                           const auto& /*limits*/) {
    if (&parameter == member) found = index;
    ++index;
  };
  VisitParameters(distribution, compare);
  return found;
}

// The `require` of lanes. It keeps the lanes in which every rule holds.
template <typename Mask>
struct ValidLanes {
  Mask mask = true;

  PHILOX_FORCE_INLINE void operator()(const Mask& holds, const char* /*rule*/) {
    mask = mask && holds;
  }
};

// Returns which of `lanes` have valid parameters. The others get D's defaults,
// which are safe to sample.
template <typename D, typename X>
PHILOX_FORCE_INLINE typename X::Mask KeepValidLanes(
    Array<X, kLaneParameters<D>>& lanes) {
  D defaults;
  const auto read = [&](const auto& member) {
    return lanes[IndexOfMember(defaults, &member)];
  };
  ValidLanes<typename X::Mask> valid;
  RequireLimits(defaults, read, valid);
  RequireConstraints(defaults, read, valid);
  int index = 0;
  const auto replace = [&](const char* /*name*/, auto usual,
                           const auto& /*limits*/) {
    lanes[index] = Select(valid.mask, lanes[index], usual);
    ++index;
  };
  defaults.Parameters(replace);
  return valid.mask;
}

// The parameters of `distribution`, in PrepareLanes' order.
template <typename D>
PHILOX_FORCE_INLINE auto ParametersOf(D distribution) {
  Array<LaneParameter<D>, kLaneParameters<D>> values;
  int index = 0;
  const auto copy = [&](const char* /*name*/, auto value,
                        const auto& /*limits*/) { values[index++] = value; };
  distribution.Parameters(copy);
  return values;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_LANE_PARAMETERS_H_

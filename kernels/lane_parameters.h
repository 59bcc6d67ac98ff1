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

template <typename D, typename = void>
inline constexpr bool kLanesMayConflict = false;
template <typename D>
inline constexpr bool kLanesMayConflict<
    D, Void<decltype(&D::template LanesAgree<math::Exact<double>>)>> = true;

// Finds the lanes whose parameters are plainly valid. The others get some that
// are safe to sample, and are left for scalar code.
template <typename D, typename X>
class LaneChecker {
 public:
  using T = typename X::Element;
  using Parameters = Array<X, kLaneParameters<D>>;

  // Checks `lanes`, and changes them where they are not plain.
  PHILOX_FORCE_INLINE static typename X::Mask Plain(Parameters& lanes) {
    LaneChecker checker(lanes);
    D{}.Parameters(checker);
    if constexpr (kLanesMayConflict<D>) {
      return checker.plain_ && D::LanesAgree(lanes);
    } else {
      return checker.plain_;
    }
  }

  PHILOX_FORCE_INLINE void operator()(const char* /*name*/, T usual,
                                      const Limits<T>& limits) {
    constexpr T kMost = 1e12f;
    X& x = lanes_[index_++];
    const auto fits = x >= (limits.min > -kMost ? limits.min : -kMost) &&
                      x <= (limits.max < kMost ? limits.max : kMost);
    plain_ = plain_ && fits;
    x = Select(fits, x, usual);
  }

 private:
  PHILOX_FORCE_INLINE explicit LaneChecker(Parameters& lanes) : lanes_(lanes) {}

  Parameters& lanes_;
  typename X::Mask plain_ = true;
  int index_ = 0;
};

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

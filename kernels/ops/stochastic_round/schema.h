#ifndef PHILOX_KERNELS_OPS_STOCHASTIC_ROUND_SCHEMA_H_
#define PHILOX_KERNELS_OPS_STOCHASTIC_ROUND_SCHEMA_H_

#include "philox/ops/stochastic_round.h"
#include "philox/parameters.h"

namespace philox::internal {

template <typename H>
struct StochasticRoundArguments {
  static constexpr const char* kName = "stochastic_round";
  static constexpr const char* kDoc =
      "The float32 array `x` as bfloat16 or float16, rounded so that the mean "
      "is `x`.";
  static constexpr const char* kMethod = "one word";
  static constexpr const char* kAccuracy =
      "no bias; under 2^-55 for the tiniest float16";
  static constexpr int kValuesPerBlock =
      philox::kValuesPerBlock<Bits<uint32_t>>;
  using Value = H;
  using DefaultValue = BFloat16;

  float x = 0;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("x", x, Required(NoLimits()));
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(!StochasticRoundMap<H>::IsTooLarge(read(x)),
            "a finite x must be within the range of the output type");
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_STOCHASTIC_ROUND_SCHEMA_H_

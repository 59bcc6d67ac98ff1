#ifndef PHILOX_KERNELS_OPS_STOCHASTIC_ROUND_STOCHASTIC_ROUND_H_
#define PHILOX_KERNELS_OPS_STOCHASTIC_ROUND_STOCHASTIC_ROUND_H_

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/view.h"
#include "philox/ops/stochastic_round.h"  // IWYU pragma: export

namespace philox {

// StochasticRoundAt of each element of `in`. H is a float16 or a bfloat16. Four
// elements cost one block.
template <typename H>
struct StochasticRound {
  static constexpr const char* kName = "stochastic_round";
  using Value = H;
  View<const float> in;

  void SetArguments(Arguments& arguments) const { arguments.Set("x", in); }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_STOCHASTIC_ROUND_STOCHASTIC_ROUND_H_

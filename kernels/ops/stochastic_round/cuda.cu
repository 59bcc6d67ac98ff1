#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/map.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/registry/describe.h"
#include "philox/ops/stochastic_round.h"

namespace philox::internal {

template <>
void RunModuleOnCuda<StochasticRoundOp>(const Request& request,
                                        const cuda::Options& options) {
  VisitPlace(Float16Types{}, request, [&](auto type) {
    LaunchMap(StochasticRoundMap<typename decltype(type)::Type>{}, request,
              options);
  });
}

}  // namespace philox::internal

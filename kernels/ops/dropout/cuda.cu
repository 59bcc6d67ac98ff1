#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/map.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/ops/dropout/schema.h"

namespace philox::internal {

template <>
void RunModuleOnCuda<DropoutOp>(const Request& request,
                                const cuda::Options& options) {
  VisitDropout(request, [&](auto map) { LaunchMap(map, request, options); });
}

}  // namespace philox::internal

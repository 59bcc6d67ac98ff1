// The CUDA kernels of one family of distributions.

#include "philox/kernels/cuda/internal/fill_kernels.cuh"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/this_family.h"

namespace philox::internal {

template <>
void RunModuleOnCuda<ThisFamily>(const Request& request,
                                 const cuda::Options& options) {
  VisitPlace(ThisFamily::Distributions{}, request, [&](auto type) {
    FillOnCuda<typename decltype(type)::Type, /*kRegistered=*/true>(request,
                                                                    options);
  });
}

}  // namespace philox::internal

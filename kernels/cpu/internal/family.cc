// The scalar and SIMD code of one family of distributions.

#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/scalar_kernel.h"
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/registry/describe.h"
#include "philox/kernels/registry/this_family.h"

namespace philox::internal {

template <>
void RunModuleOnCpu<ThisFamily>(const Request& request, const CpuCall& call) {
  VisitPlace(ThisFamily::Distributions{}, request, [&](auto type) {
    using D = typename decltype(type)::Type;
    TileWork work;
    work.sample_tile = SimdSampler<D>(call.set);
    if constexpr (kHasParameters<D>) {
      if (request.arguments.has_arrays()) {
        work.sample_tile = SimdArraySampler<D>(call.set);
        work.entry_check = SimdEntryCheck<D>(call.set);
      }
    }
    FillOnCpu<D>(request, call, work);
  });
}

}  // namespace philox::internal

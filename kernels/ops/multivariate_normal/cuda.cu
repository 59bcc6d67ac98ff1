#include <algorithm>

#include "philox/internal/modules.h"
#include "philox/kernels/cuda/internal/run_on_cuda.h"
#include "philox/kernels/cuda/internal/vector_draws.cuh"
#include "philox/kernels/ops/multivariate_normal/schema.h"
#include "philox/kernels/registry/describe.h"
#include "philox/ops/normal_vector.h"

namespace philox::internal {
namespace {

template <typename T>
__global__ void __launch_bounds__(kMaxRowThreads)
    FactorKernel(Factor<T> factor, SquareMatrix<T> cov) {
  BlockGroup group(1);
  factor.template Compute<math::ScalarIsa>(cov, group);
}

template <typename T>
struct DrawVector {
  using Value = T;
  using X = math::Exact<T>;

  // A place needs only the normals up to its own, so the last ones come first.
  template <typename Group>
  __device__ bool operator()(Group& group, const RowLayout& layout,
                             const RowPosition& at, const State& state,
                             uint64_t first) const {
    const Factor<T> factor = FactorOf<T>(layout);
    const StridedVector<T> out = layout.VectorAt<T>(at);
    const StridedVector<const T> mean = MeanAt<T>(layout, at);
    const uint32_t rank = factor.rank();
    const uint32_t finite = IsFinite(mean, group.rank(), group.size());
    if (group.Reduce(finite, [](uint32_t a, uint32_t b) { return a & b; }) ==
            0 ||
        rank == factor.kNotValid) {
      out.Mark(group);
      return false;
    }
    WriteNormals(out, state, first, group);
    for (uint32_t end = factor.dim; end != 0; end -= min(end, group.size())) {
      const bool works = group.rank() < end;
      const uint32_t i = end - 1 - group.rank();
      X sum = 0;
      for (uint32_t j = 0; works && j < min(rank, i + 1); ++j) {
        sum = Fma(X(out[factor.variable()[j]]), factor.column(j)[i], sum);
      }
      group.Sync();
      if (works) {
        const uint32_t variable = factor.variable()[i];
        out[variable] = Fma(X(factor.scale()[i]), sum, mean[variable]).raw;
      }
    }
    return true;
  }
};

}  // namespace

template <>
void RunModuleOnCuda<MultivariateNormalOp>(const Request& request,
                                           const cuda::Options& options) {
  MultivariateNormalPlan plan = PlanMultivariateNormal(request);
  const CudaCall call(plan, request.state, options);
  plan.layout.report = call.report();
  call.WithState([&](const StateInput& state) {
    VisitPlace(FloatTypes{}, request, [&](auto type) {
      using T = typename decltype(type)::Type;
      unsigned threads = kWarpSize;
      while (threads <
             std::min<uint64_t>(plan.layout.row.size, kMaxRowThreads)) {
        threads *= 2;
      }
      call.Launch(FactorKernel<T>, GridFor(1, 1), threads,
                  FactorOf<T>(plan.layout), plan.Covariance<T>());
      LaunchVectorDraws(DrawVector<T>{}, {state, plan.layout}, call);
    });
    return false;
  });
}

}  // namespace philox::internal

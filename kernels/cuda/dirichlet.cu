#include <cstdint>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/op_plans.h"
#include "philox/kernels/op_rows.h"
#include "philox/ops/dirichlet.h"

namespace philox::internal {
namespace {

// A row has `lanes` lanes, a power of two. If that is under 32, the row is no
// longer, and the steps left out of DirichletRow's sum would only add zeros.
template <typename T>
__global__ void NormalizeKernel(const __grid_constant__ DeviceFill rows,
                                RowShape out, RowShape alpha, int lanes) {
  const uint64_t item = ThreadInGrid() >> (__ffs(lanes) - 1);
  const int lane = static_cast<int>(threadIdx.x) & (lanes - 1);
  const bool present = item < rows.layout.items;
  DirichletRow<T> row =
      RowAt<T>(rows.Locate(present ? item : 0, true), out, alpha);
  if (!present) row.size = 0;

  math::Exact<T> peak = row.Peak(lane, lanes);
  for (int apart = lanes / 2; apart != 0; apart /= 2) {
    peak = row.Higher(peak, __shfl_xor_sync(~0u, peak.raw, apart));
  }
  math::Exact<T> sum = row.Exponentiate(peak, lane);
  for (int apart = lanes / 2; apart != 0; apart /= 2) {
    sum = sum + __shfl_xor_sync(~0u, sum.raw, apart);
  }
  row.Divide(peak, sum, lane, lanes);
}

}  // namespace

void FillOnDevice(const AnyDirichlet& op, const StateArgument& state,
                  const AnyView& out, const Placement& where,
                  cudaStream_t stream) {
  const DirichletPlan plan = PlanDirichlet(op, state.input, out, where);
  const Stream on = OpenStream(plan.gammas, state, stream);
  VisitAmong(FloatTypes{}, "dtype", op.dtype, [&](auto zero) {
    using T = decltype(zero);
    const ScaledLogGamma<T> gamma;
    LaunchPlan(plan.gammas, state, kLaunchers<ScaledLogGamma<T>>, &gamma, on);
    if (plan.gammas.out.size == 0) return;
    DeviceFill rows = {{}, {}, {}, {}, plan.rows};
    rows.SetDivisors();
    int lanes = 1;
    while (lanes < kWarpSize && lanes < plan.out.size) lanes *= 2;
    on.Launch(NormalizeKernel<T>,
              GridFor(rows.layout.items, kGeneralThreads / lanes),
              kGeneralThreads, rows, plan.out, plan.alpha, lanes);
  });
}

}  // namespace philox::internal

#include <cstdint>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/op_plans.h"
#include "philox/kernels/op_rows.h"
#include "philox/ops/dirichlet.h"

namespace philox::internal {
namespace {

// Longer rows get a warp each.
constexpr int64_t kShortRow = 24;

template <typename T>
__global__ void NormalizeShortRows(const __grid_constant__ DeviceFill rows,
                                   RowShape out, RowShape alpha) {
  if (ThreadInGrid() >= rows.layout.items) return;
  RowAt<T>(rows.Locate(ThreadInGrid(), true), out, alpha).Normalize();
}

template <typename T>
__global__ void NormalizeLongRows(const __grid_constant__ DeviceFill rows,
                                  RowShape out, RowShape alpha) {
  const uint64_t item = ThreadInGrid() / kWarpSize;
  if (item >= rows.layout.items) return;
  const DirichletRow<T> row = RowAt<T>(rows.Locate(item, true), out, alpha);
  const uint32_t lane = threadIdx.x % kWarpSize;

  math::Exact<T> peak = row.Peak(lane, kWarpSize);
  for (int apart = kWarpSize / 2; apart != 0; apart /= 2) {
    peak = row.Higher(peak, __shfl_xor_sync(~0u, peak.raw, apart));
  }
  math::Exact<T> sum = row.Exponentiate(peak, lane);
  for (int apart = kWarpSize / 2; apart != 0; apart /= 2) {
    sum = sum + __shfl_xor_sync(~0u, sum.raw, apart);
  }
  row.Divide(peak, sum, lane, kWarpSize);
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
    const bool is_short = plan.out.size <= kShortRow;
    on.Launch(is_short ? NormalizeShortRows<T> : NormalizeLongRows<T>,
              GridFor(rows.layout.items,
                      kGeneralThreads / (is_short ? 1 : kWarpSize)),
              kGeneralThreads, rows, plan.out, plan.alpha);
  });
}

}  // namespace philox::internal

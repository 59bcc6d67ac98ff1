#include <algorithm>
#include <cstdint>

#include "philox/kernels/cuda/fill.h"
#include "philox/kernels/cuda/launch_plan.h"
#include "philox/kernels/op_plans.h"
#include "philox/kernels/op_rows.h"
#include "philox/ops/dirichlet.h"

namespace philox::internal {
namespace {

// Finding a row costs more than normalizing a short one does.
constexpr uint64_t kRowsPerThread = 16;

template <typename T>
__device__ __forceinline__ void Normalize(const DirichletRow<T>& row, int first,
                                          int lanes,
                                          const MarkerReport& report) {
  math::Exact<T> peak = row.Peak(first, kWarpSize);
  for (int apart = lanes / 2; apart != 0; apart /= 2) {
    peak = row.Higher(peak, __shfl_xor_sync(~0u, peak.raw, apart));
  }
  math::Exact<T> sum = row.Sum(peak, first);
  for (int apart = lanes / 2; apart != 0; apart /= 2) {
    sum = sum + __shfl_xor_sync(~0u, sum.raw, apart);
  }
  if (!row.Divide(peak, sum, first, kWarpSize) && row.size != 0) report.Send();
}

// A row has `lanes` lanes, a power of two. If that is under 32, the row is no
// longer, and the steps left out of DirichletRow's sum would only add zeros.
template <typename T>
__global__ void NormalizeKernel(const __grid_constant__ DeviceFill rows,
                                RowShape shape, int lanes) {
  const uint64_t item = ThreadInGrid() >> (__ffs(lanes) - 1);
  const int lane = static_cast<int>(threadIdx.x) & (lanes - 1);
  const bool listed = item < rows.layout.items;
  Position at = rows.Locate(listed ? item : 0, false);
  for (;; at.Move(rows.loop.step, 1, false)) {
    const bool present = listed && at.lap < rows.loop.extent;
    if (!__any_sync(~0u, present)) return;
    DirichletRow<T> row = RowAt<T>(at, shape);
    // With one entry a lane at most, the compiler drops the loops.
    if (shape.size <= kWarpSize) {
      row.values += lane * row.stride;
      row.size = present && lane < shape.size ? 1 : 0;
      Normalize(row, 0, lanes, rows.layout.report);
    } else {
      row.size = present ? row.size : 0;
      Normalize(row, lane, kWarpSize, rows.layout.report);
    }
  }
}

}  // namespace

void FillOnDevice(const AnyDirichlet& op, const StateArgument& state,
                  const AnyView& out, const Placement& where,
                  cudaStream_t stream, OnInvalid on_invalid) {
  DirichletPlan plan = PlanDirichlet(op, state.input, out, where);
  const Stream on(stream);
  PrepareLaunch("dirichlet", state, on_invalid, on, plan.gammas);
  plan.rows.report = plan.gammas.layout.report;
  VisitAmong(FloatTypes{}, "dtype", op.dtype, [&](auto zero) {
    using T = decltype(zero);
    const DirichletGamma<T> gamma;
    LaunchPlan(plan.gammas, state, kLaunchers<DirichletGamma<T>>, &gamma, on);
    if (plan.gammas.out.size == 0) return;
    DeviceFill rows = {{}, {}, {}, {}, plan.rows};
    ShareOutAxis(
        std::clamp<uint64_t>(plan.gammas.out.size >> 19, 1, kRowsPerThread),
        rows);
    rows.SetDivisors();
    int lanes = 1;
    while (lanes < kWarpSize && lanes < plan.row.size) lanes *= 2;
    on.Launch(NormalizeKernel<T>,
              GridFor(rows.layout.items, kGeneralThreads / lanes),
              kGeneralThreads, rows, plan.row, lanes);
  });
}

}  // namespace philox::internal

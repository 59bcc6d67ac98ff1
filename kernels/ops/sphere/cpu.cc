#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/ops/sphere/schema.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {
namespace {

template <typename T>
struct Scaler {
  Scaler(const RowLayout& rows, const StateInput& claimed, bool ball)
      : layout(rows), state(claimed), in_ball(ball) {}

  void Add(const Row& item) const {
    const auto [first, in_range] = GlobalIndex::Of(item.at, layout.list);
    if (!in_range) return;  // Its normals are markers.
    OneThread alone;
    ScaleToPoint(layout.VectorAt<T>(item.at), in_ball,
                 state.ForRow(item.at.entry), first, alone);
  }
  void Finish() const {}

  const RowLayout& layout;
  const StateInput& state;
  bool in_ball;
};

}  // namespace

template <>
void RunModuleOnCpu<SphereOp>(const Request& request, const CpuCall& call) {
  RowPlan plan = PlanRows(request, SharedRows::kApart);
  std::vector<State> storage;
  const StateInput state = Claim(plan, request.state, call, storage);
  if (plan.out.size == 0) return;
  FillNormals(request, state, call);
  plan.layout.CutDraws(1);
  VisitPlace(PointTypes{}, request, [&](auto type) {
    RunRows<Scaler<typename decltype(type)::Type>>(
        plan.layout, 2 * plan.out.size, call, plan.layout, state,
        IsInBall(request));
  });
}

}  // namespace philox::internal

#include <vector>

#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "tests/fill/random_argmax.h"

namespace philox::internal {
namespace {

using test::Backends;
using test::Candidate;
using test::DrawCount;
using test::ExpectRandomArgmax;

struct Worker {
  Worker(const RowLayout& rows, const StateInput& claimed)
      : layout(rows), state(claimed) {}

  void Add(const Row& item) {
    ForEachDraw(layout, item, [&](const RowPosition& at) {
      Candidate::Among(layout, state, at, 0, 1).Store(at);
      ++draws;
    });
  }
  void Finish() const {
    __atomic_add_fetch(static_cast<DrawCount*>(layout.workspace), draws,
                       __ATOMIC_RELAXED);
  }

  const RowLayout& layout;
  const StateInput& state;
  DrawCount draws = 0;
};

void RunRandomArgmax(const Request& request, const CpuCall& call) {
  RowPlan plan = PlanRows(request, SharedRows::kTogether, sizeof(DrawCount));
  std::vector<State> storage;
  const StateInput state = Claim(plan, request.state, call, storage);
  if (plan.out.size == 0) return;
  plan.layout.CutDraws(16);
  RunRows<Worker>(plan.layout, plan.out.size * plan.layout.row.size, call,
                  plan.layout, state);
}

TEST(RowSkeleton, GivesEachDrawItsRowItsOutputsAndTheWorkspace) {
  ExpectRandomArgmax(*Backends()[0], [](const Request& request) {
    RunOnCpu(request, {}, RunRandomArgmax);
  });
}

}  // namespace
}  // namespace philox::internal

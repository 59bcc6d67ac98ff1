#include <cstdint>

#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/ops/dirichlet/schema.h"

namespace philox::internal {

namespace {

template <typename T>
void CheckAlpha(const Arguments& arguments, LastDimension row, EntryCheck simd,
                int threads) {
  CheckEntries(arguments, simd, threads);
  CheckRows(arguments, 0, "must have an entry above 0", threads,
            [&](uint64_t first, uint64_t step, uint32_t count) {
              return FirstRowWithNoneAbove<T>(0, row, first, step, count);
            });
}

template <typename T>
struct Normalizer {
  explicit Normalizer(const RowLayout& rows) : layout(rows) {}

  void Add(const Row& item) const { GammasOf<T>(layout, item).Normalize(); }
  void Finish() const {}

  const RowLayout& layout;
};

template <typename T>
void RunDirichlet(const Request& request, const CpuCall& call) {
  using Gamma = DirichletGamma<T>;
  FillPlan gammas = PlanFill(request);
  RowPlan rows = PlanRows(request, SharedRows::kApart);
  const Gamma scalars;
  const SamplerOf<Gamma> unused = {};
  TileWork work;
  work.sample_tile = SimdArraySampler<Gamma>(call.set);
  work.fill_piece = FillPiece<Gamma>;
  work.sampler = &unused;
  work.context = &scalars;
  work.entry_check = SimdEntryCheck<Gamma>(call.set);
  work.cost = 8;
  if (call.refuses_bad_entries) {
    CheckAlpha<T>(request.arguments, rows.layout.row, work.entry_check,
                  call.threads);
    work.entry_check = nullptr;
  }
  RunTiles(gammas, request.state, call, work);
  if (rows.out.size == 0) return;
  rows.layout.CutDraws(1);
  RunRows<Normalizer<T>>(rows.layout, 2 * rows.out.size, call, rows.layout);
}

}  // namespace

template <>
void RunModuleOnCpu<DirichletOp>(const Request& request, const CpuCall& call) {
  VisitPlace(FloatTypes{}, request, [&](auto type) {
    RunDirichlet<typename decltype(type)::Type>(request, call);
  });
}

}  // namespace philox::internal

#include "philox/kernels/op_plans.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <variant>

#include "philox/kernels/overlap.h"
#include "philox/kernels/refuse.h"
#include "philox/ops/categorical.h"
#include "philox/ops/dirichlet.h"

namespace philox::internal {
namespace {

// Takes the last dimension off an array, which must have one.
RowShape TakeRows(const char* name, const Region& region, AnyView& rest) {
  const int last = region.shape.rank() - 1;
  if (last < 0) Refuse(name, " must have at least one dimension");
  const auto size = static_cast<int64_t>(region.element_size);
  rest = {region.data, Shape::FromArray(region.shape.begin(), last),
          Strides::FromArray(region.byte_strides.begin(), last)};
  for (int d = 0; d < last; ++d) rest.strides[d] /= size;
  return {static_cast<int64_t>(region.shape[last]),
          region.byte_strides[last] / size};
}

}  // namespace

Plan PlanPermutation(const AnyPermutation& op, const StateInput& state,
                     const AnyView& out, const Placement& where) {
  Plan plan;
  VisitAmong(TypeList<int32_t, int64_t, uint32_t, uint64_t>{},
             "permutation: dtype", op.dtype, [&](auto zero) {
               using Int = decltype(zero);
               const uint64_t most =
                   std::min<uint64_t>(std::numeric_limits<Int>::max(),
                                      kMaxElements - 1) +
                   1;
               if (op.n > most) {
                 Refuse("permutation: n must be from 0 to ", most, " for ",
                        NameOf(op.dtype), ", but is ", op.n);
               }
               plan = PlanElements({kElementType<Int>, kPositionsPerBlock},
                                   state, out, where);
             });
  if (plan.global_size > op.n) {
    Refuse("permutation: cannot take ", plan.global_size,
           " positions of n = ", op.n);
  }
  plan.blocks = 1;
  return plan;
}

DirichletPlan PlanDirichlet(const AnyDirichlet& op, const StateInput& state,
                            const AnyView& out, const Placement& where) {
  DirichletPlan plan;
  Elements elements = {};
  VisitAmong(FloatTypes{}, "dirichlet: dtype", op.dtype, [&](auto zero) {
    using T = decltype(zero);
    elements = {kElementType<T>, kValuesPerBlock<DirichletGamma<T>>};
  });
  elements.inputs[0] = {"alpha", elements.type, &op.alpha, /*row_rank=*/1};
  plan.gammas = PlanElements(elements, state, out, where);
  if (op.alpha.shape.rank() == 0) {
    Refuse("alpha must have at least one dimension");
  }

  AnyView out_rows;
  plan.row = TakeRows("out", plan.gammas.out, out_rows);
  const int last = out.shape.rank() - 1;
  const auto* window = std::get_if<Window>(&where);
  const bool by_rows = state.batch || std::holds_alternative<IndexList>(where);
  if (window != nullptr ? window->global_shape[last] != out.shape[last]
                        : by_rows && last == 0) {
    Refuse("dirichlet: out of shape ", out.shape,
           " must hold whole rows in a last dimension of their own");
  }
  if (plan.gammas.out.size != 0) {
    elements.inputs = {};
    plan.rows = PlanElements(elements, {}, out_rows, {}).layout;
    CutRuns(1, 1, plan.rows);
  }
  return plan;
}

CategoricalPlan PlanCategorical(const AnyCategorical& op,
                                const StateInput& state, const AnyView& out,
                                const Placement& where) {
  const char* const name = op.logits ? "logits" : "weights";
  Elements elements = {{}, kValuesPerBlock<Integers<uint64_t>>};
  VisitAmong(CountTypes{}, "categorical: dtype", op.dtype,
             [&](auto zero) { elements.type = kElementType<decltype(zero)>; });
  AnyView first_entries;
  VisitAmong(RealTypes{}, "categorical: the rows' dtype", op.rows_dtype,
             [&](auto zero) {
               elements.inputs[0] = {name, kElementType<decltype(zero)>,
                                     &first_entries};
               elements.inputs[1] = {
                   "temperature", kElementType<RealOf<decltype(zero)>>,
                   op.has_temperatures ? &op.temperatures : nullptr};
             });
  if (const auto limits = RowScale<double>::Temperatures();
      !limits.Contain(math::Exact<double>(op.temperature))) {
    Refuse("categorical: temperature must be ", limits.description, ", but is ",
           op.temperature);
  }

  CategoricalPlan plan;
  const Region rows = RegionOf(name, op.rows, elements.inputs[0].type);
  plan.row = TakeRows(name, rows, first_entries);
  if (static_cast<uint64_t>(plan.row.size) - 1 >= kMaxCategories) {
    Refuse(name, " of shape ", op.rows.shape, " must have 1 to ",
           kMaxCategories, " categories in its last dimension");
  }
  plan.draws = PlanElements(elements, state, out, where);
  CheckDisjoint("out", plan.draws.out, name, rows);
  plan.draws.inputs[0].begin = rows.begin;
  plan.draws.inputs[0].end = rows.end;
  const auto& step = plan.draws.layout.run.step.parameters;
  plan.run_shares_row =
      plan.draws.out.size != 0 && step[0] == 0 && step[1] == 0;
  return plan;
}

Plan PlanMap(const AnyMap& op, const StateInput& state, const AnyView& out,
             const Placement& where) {
  if (!IsValid(Bernoulli{op.p})) {
    Refuse("dropout: p must be ", Probability().description, ", but is ", op.p);
  }
  Elements elements = {};
  VisitMap(op, [&](auto map) {
    using Map = decltype(map);
    elements = {kElementType<typename Map::Value>,
                kValuesPerBlock<typename Map::Noise>};
    elements.inputs[kMapInput] = {"in", kElementType<typename Map::Input>,
                                  &op.in};
  });
  return PlanElements(elements, state, out, where);
}

}  // namespace philox::internal

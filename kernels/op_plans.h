// Checks each op's arguments and plans it as a fill, for both back ends. All
// need DefaultFloatMode.

#ifndef PHILOX_KERNELS_OP_PLANS_H_
#define PHILOX_KERNELS_OP_PLANS_H_

#include <cstdint>
#include <string>

#include "philox/kernels/dtype.h"
#include "philox/kernels/ops.h"
#include "philox/kernels/plan.h"
#include "philox/ops/dropout.h"
#include "philox/ops/stochastic_round.h"
#include "philox/type_list.h"

namespace philox::internal {

// Calls `visit` with a zero of `dtype`, which must be one of Ts.
template <typename... Ts, typename Visit>
void VisitAmong(TypeList<Ts...> /*types*/, const char* name, DType dtype,
                const Visit& visit) {
  if (((dtype == kDTypeOf<Ts> && (visit(Ts{}), true)) || ...)) return;
  std::string offered;
  ((offered +=
    (offered.empty() ? "" : ", ") + std::string(NameOf(kDTypeOf<Ts>))),
   ...);
  Refuse(name, " must be one of ", offered, ", but is ", NameOf(dtype));
}

using RealTypes = TypeList<float, double, Half, BFloat16>;

// A permutation is planned as a fill with this many positions to a block.
inline constexpr int kPositionsPerBlock = 4;
Plan PlanPermutation(const AnyPermutation& op, const StateInput& state,
                     const AnyView& out, const Placement& where);

// The last dimension of an array.
struct RowShape {
  int64_t size;
  int64_t stride;  // In elements.
};

struct DirichletPlan {
  Plan gammas;  // A fill of DirichletGamma, with alpha as parameter 0.
  Layout rows;  // An element for each row. Not set if the output is empty.
  RowShape row;
};
DirichletPlan PlanDirichlet(const AnyDirichlet& op, const StateInput& state,
                            const AnyView& out, const Placement& where);

// Parameter 0 is a draw's row, and parameter 1 its temperature.
struct CategoricalPlan {
  Plan draws;
  RowShape row;
  // Whether the draws of a run all come from one row, and so share its sums.
  bool run_shares_row;
};
CategoricalPlan PlanCategorical(const AnyCategorical& op,
                                const StateInput& state, const AnyView& out,
                                const Placement& where);

using Maps = Concat<Over<DropoutMap, RealTypes>,
                    Over<StochasticRoundMap, TypeList<Half, BFloat16>>>;

// Calls `visit` with the op's map.
template <typename Visit>
void VisitMap(const AnyMap& op, const Visit& visit) {
  if (op.kind == AnyMap::Kind::kDropout) {
    VisitAmong(RealTypes{}, "dropout: dtype", op.dtype, [&](auto zero) {
      visit(DropoutMap<decltype(zero)>::For(op.p));
    });
  } else {
    VisitAmong(TypeList<Half, BFloat16>{}, "stochastic_round: dtype", op.dtype,
               [&](auto zero) { visit(StochasticRoundMap<decltype(zero)>{}); });
  }
}

// A fill of the map's noise, with the input as this parameter.
inline constexpr int kMapInput = 1;
Plan PlanMap(const AnyMap& op, const StateInput& state, const AnyView& out,
             const Placement& where);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OP_PLANS_H_

// Everything in the registry. A module is a family of distributions, which is a
// header of philox/families/, or an op, which is a folder of kernels/ops/. Each
// is compiled on its own, so this list only declares their names.

#ifndef PHILOX_INTERNAL_MODULES_H_
#define PHILOX_INTERNAL_MODULES_H_

#include "philox/internal/type_list.h"

namespace philox::internal {

// clang-format off
using Families = TypeList<
    struct BitsFamily,
    struct UniformFamily,
    struct IntegersFamily,
    struct NormalFamily,
    struct InversionFamily,
    struct PowersFamily,
    struct DirectionsFamily,
    struct GammaFamily,
    struct RatiosFamily,
    struct CountsFamily,
    struct TrialsFamily,
    struct TensorflowFamily>;

using Ops = TypeList<
    struct PermutationOp,
    struct WeightedPermutationOp,
    struct CategoricalOp,
    struct SampleOp,
    struct DirichletOp,
    struct MultinomialOp,
    struct MultivariateNormalOp,
    struct SphereOp,
    struct DropoutOp,
    struct StochasticRoundOp>;
// clang-format on

using Modules = Concat<Families, Ops>;

}  // namespace philox::internal

#endif  // PHILOX_INTERNAL_MODULES_H_

#include "philox/kernels/ops/multivariate_normal/schema.h"

#include <vector>

#include "philox/distributions/normal.h"
#include "philox/internal/modules.h"
#include "philox/kernels/ops/multivariate_normal/multivariate_normal.h"
#include "philox/kernels/registry/describe.h"

namespace philox {

size_t MultivariateNormalBytes(uint64_t dim, size_t element_size) {
  if (dim > 16384) Refuse("cov may have 16384 rows, not ", dim);
  return internal::Factor<float>{nullptr, internal::Low(dim)}.elements() *
         element_size;
}

namespace internal {
namespace {

template <typename T>
struct MultivariateNormalArguments {
  static constexpr const char* kName = "multivariate_normal";
  static constexpr const char* kDoc =
      "Normal vectors with the given `mean` and covariance `cov`, which may be "
      "singular. The shape is size + (dim,).";
  static constexpr const char* kMethod =
      "[a pivoted Cholesky factor](#covariances)";
  static constexpr const char* kAccuracy =
      "each correlation within (16 + dim / 4) ULP of 1";
  static constexpr int kValuesPerBlock = philox::kValuesPerBlock<Normal<T>>;
  using Value = T;

  T mean = 0;
  T cov = 0;

  template <typename Visit>
  void Parameters(Visit& visit) {
    visit("mean", mean, Required(Finite<T>()));
    visit("cov", cov,
          Required(NoLimits{
              "symmetric and positive semidefinite, with up to 16384 rows"}));
  }
};

}  // namespace

template <>
std::vector<Schema> SchemasOf<MultivariateNormalOp>() {
  return DescribeOp<MultivariateNormalArguments>(
      FloatTypes{}, [](Schema& schema) {
        schema.arguments[kMean].form = Argument::Form::kRows;
        schema.arguments[kCov].form = Argument::Form::kMatrix;
        schema.shape.event_size = EventSizeOfRows<kMean>;
        schema.workspace_bytes = [](const Arguments& arguments,
                                    const Shape& /*out*/) {
          return MultivariateNormalBytes(arguments.array(kCov)->shape[0],
                                         arguments.schema().value.size);
        };
      });
}

MultivariateNormalPlan PlanMultivariateNormal(const Request& request) {
  const Arguments& arguments = request.arguments;
  const size_t bytes = arguments.WorkspaceBytes({});
  MultivariateNormalPlan plan = {
      PlanRows(request, SharedRows::kApart, bytes),
      RegionOf("cov", *arguments.array(kCov), arguments.schema().value)};
  const uint64_t dim = plan.cov.shape[0];
  if (plan.layout.row.size != dim || plan.layout.event.extent != dim) {
    Refuse("multivariate_normal: cov has ", dim,
           " rows, so mean and out need a last dimension of that size, but "
           "have shapes ",
           arguments.array(kMean)->shape, " and ", plan.out.shape);
  }
  if (plan.in_place) Refuse("multivariate_normal: out overlaps mean");
  if (plan.out.size != 0) plan.layout.CutDraws(1);
  return plan;
}

}  // namespace internal
}  // namespace philox

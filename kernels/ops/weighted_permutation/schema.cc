#include "philox/kernels/ops/weighted_permutation/schema.h"

#include <cstdint>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/ops/weighted_permutation/weighted_permutation.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/describe.h"

namespace philox {

// Two buffers of keys and of items, and room for a radix sort's own use.
size_t WeightedPermutationBytes(uint64_t weights) {
  if (weights > uint64_t{1} << 31) {
    Refuse("there may be 2^31 weights, not ", weights);
  }
  return 25 * weights + (64 << 10);
}

namespace internal {
namespace {

template <typename Int>
struct WeightedPermutationArguments {
  static constexpr const char* kName = "weighted_permutation";
  static constexpr const char* kDoc =
      "Item numbers in a random order, each next one in proportion to "
      "`weights`. A smaller size gives the first few, which is a weighted "
      "sample without replacement.";
  static constexpr const char* kMethod = "a race in float64, and a sort";
  static constexpr const char* kAccuracy = "exact";
  static constexpr int kValuesPerBlock = 1;
  using Value = Int;

  double weights = 0;

  template <typename Visit>
  void Parameters(Visit& visit) {
    visit("weights", weights,
          Required(NoLimits{"finite, at least 0, and not all 0"}));
  }
};

uint64_t CountOf(const Arguments& arguments) {
  const AnyView* const weights = arguments.array(0);
  if (weights == nullptr || weights->shape.rank() != 1) {
    Refuse("weighted_permutation needs weights, with one dimension");
  }
  return weights->shape[0];
}

}  // namespace

template <>
std::vector<Schema> SchemasOf<WeightedPermutationOp>() {
  return DescribeOp<WeightedPermutationArguments>(
      CountTypes{}, [](Schema& schema) {
        schema.arguments[0].form = Argument::Form::kRows;
        schema.arguments[0].array_dtypes = kRealDTypes;
        schema.cost.is_one_block = true;
        schema.shape.default_size = [](const Arguments& arguments,
                                       const Shape& /*states*/) {
          return Shape{CountOf(arguments)};
        };
        schema.workspace_bytes = [](const Arguments& arguments,
                                    const Shape& /*out*/) {
          return WeightedPermutationBytes(CountOf(arguments));
        };
      });
}

CategoricalPlan PlanWeightedPermutation(const Request& request) {
  const Arguments& arguments = request.arguments;
  if (request.state.batch) {
    Refuse(
        "weighted_permutation takes one state; sample with replace = false "
        "takes one for each row");
  }
  CategoricalPlan plan = {
      PlanRows(request, SharedRows::kApart, arguments.WorkspaceBytes({})),
      {arguments.array(0)->dtype, false, arguments.schema().value.size == 8,
       false, 1}};
  if (plan.global_size > plan.layout.row.size) {
    Refuse("weighted_permutation: cannot take ", plan.global_size, " of ",
           plan.layout.row.size, " weights");
  }
  if (plan.out.size != 0) plan.layout.CutDraws(1);
  return plan;
}

}  // namespace internal
}  // namespace philox

#include "philox/kernels/ops/multinomial/schema.h"

#include <vector>

#include "philox/internal/modules.h"

namespace philox::internal {
namespace {

template <typename Int>
struct MultinomialArguments {
  static constexpr const char* kName = "multinomial";
  static constexpr const char* kDoc =
      "How often each category comes up in `n` trials, with chances `pvals`. "
      "The shape is size + (k,).";
  static constexpr const char* kMethod = "a tree of binomials";
  static constexpr const char* kAccuracy = "exact, in float64";
  static constexpr int kValuesPerBlock = 1;
  using Value = Int;

  double n = 0;
  double pvals = 0;

  template <typename Visit>
  void Parameters(Visit& visit) {
    visit("n", n,
          Required(Limits<double>{0, 0x1p53 - 1, "from 0 to 2^53 - 1"}));
    visit("pvals", pvals,
          Required(NoLimits{"from 0 to 1, with a sum within 1e-4 of 1"}));
  }
  template <typename Read, typename Require>
  void Constraints(const Read& read, Require& require) const {
    require(IsCountToShare(read(n)), "n must be a whole number");
  }
};

template <typename Int>
struct HypergeometricArguments {
  static constexpr const char* kName = "multivariate_hypergeometric";
  static constexpr const char* kDoc =
      "How many of each category are among `nsample` items, taken without "
      "replacement. `colors` has the number of items in each. The shape is "
      "size + (k,).";
  static constexpr const char* kMethod = "a tree of hypergeometrics";
  static constexpr const char* kAccuracy = "exact, in float64";
  static constexpr int kValuesPerBlock = 1;
  using Value = Int;

  double colors = 0;
  uint64_t nsample = 0;

  template <typename Visit>
  void Parameters(Visit& visit) {
    visit("colors", colors,
          Required(NoLimits{
              "whole numbers from 0, with a sum from nsample to 1e9"}));
    visit("nsample", nsample,
          Required(Limits<uint64_t>{0, 1'000'000'000, "from 0 to 1e9"}));
  }
};

template <int kPlace>
void TakeMasses(Schema& schema) {
  schema.arguments[kPlace].form = Argument::Form::kRows;
  schema.arguments[kPlace].array_dtypes = {DType::kFloat32, DType::kFloat64};
  schema.shape.event_size = EventSizeOfRows<kPlace>;
}

}  // namespace

template <>
std::vector<Schema> SchemasOf<MultinomialOp>() {
  constexpr TypeList<int64_t> kTypes;
  return {DescribeOp<MultinomialArguments>(kTypes, TakeMasses<1>)[0],
          DescribeOp<HypergeometricArguments>(kTypes, [](Schema& schema) {
            TakeMasses<0>(schema);
            schema.arguments[1].form = Argument::Form::kScalar;
          })[0]};
}

MultinomialPlan PlanMultinomial(const Request& request) {
  const Arguments& arguments = request.arguments;
  const bool replaces = arguments.schema().place == 0;
  const int masses = replaces ? 1 : 0;
  const double count =
      replaces
          ? FromBytes<MultinomialArguments<int64_t>>(arguments.scalars()).n
          : static_cast<double>(
                FromBytes<HypergeometricArguments<int64_t>>(arguments.scalars())
                    .nsample);
  MultinomialPlan plan = {
      PlanRows(request, SharedRows::kApart),
      {masses, 1 - masses, arguments.array(masses)->dtype == DType::kFloat64,
       count}};
  // Beside an array, a scalar is checked against its limits alone.
  if (arguments.array(1 - masses) == nullptr && !IsCountToShare(count)) {
    Refuse("multinomial: n must be a whole number, but is ", count);
  }
  if (plan.layout.row.size == 0) {
    Refuse(plan.schema->name, ": ", plan.schema->arguments[masses].name,
           " must have at least one entry");
  }
  if (plan.out.size != 0) plan.layout.CutDraws(1);
  return plan;
}

}  // namespace philox::internal

#include "philox/kernels/ops/categorical/schema.h"

#include <cstdint>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {

namespace {

template <typename Int>
struct CategoricalArguments {
  static constexpr const char* kName = "categorical";
  static constexpr const char* kDoc =
      "Category numbers, by softmax(logits / temperature) or in proportion to "
      "`weights`. The last dimension lists the categories, and the others "
      "broadcast "
      "to the result. Temperature 0 draws among the largest logits.";
  static constexpr const char* kMethod = "integer weights, summed exactly";
  static constexpr const char* kAccuracy = "weights to 2^-41 of the largest";
  static constexpr int kValuesPerBlock = philox::kValuesPerBlock<IntegerBelow>;
  using Value = Int;

  double logits = 0;
  double weights = 0;
  double temperature = 1;

  template <typename Visit>
  void Parameters(Visit& visit) {
    visit("logits", logits, NoLimits{"finite or -inf, and not all -inf"});
    visit("weights", weights, NoLimits{"finite, at least 0, and not all 0"});
    visit("temperature", temperature, Temperatures<double>());
  }
};

}  // namespace

template <>
std::vector<Schema> SchemasOf<CategoricalOp>() {
  return DescribeOp<CategoricalArguments>(CountTypes{}, [](Schema& schema) {
    for (const int rows : {kLogits, kWeights}) {
      schema.arguments[rows].form = Argument::Form::kRows;
      schema.arguments[rows].array_dtypes = kRealDTypes;
    }
    schema.arguments[kTemperature].array_dtypes.Add(DType::kFloat32);
    schema.arguments[kWeights].keyword_only = true;
    schema.arguments[kTemperature].keyword_only = true;
  });
}

CategoricalPlan PlanCategorical(const Request& request) {
  const Arguments& arguments = request.arguments;
  const auto name = [&](int i) { return arguments.schema().arguments[i].name; };
  const bool logits = arguments.array(kLogits) != nullptr;
  if (logits == (arguments.array(kWeights) != nullptr)) {
    Refuse("categorical needs either ", name(kLogits), " or ", name(kWeights),
           ", and not both");
  }
  const AnyView& rows = *arguments.array(logits ? kLogits : kWeights);
  const AnyView* const temperatures = arguments.array(kTemperature);
  const double temperature =
      FromBytes<CategoricalArguments<int64_t>>(arguments.scalars()).temperature;
  if (!logits && (temperatures != nullptr || temperature != 1)) {
    Refuse(name(kTemperature), " applies to ", name(kLogits), ", not to ",
           name(kWeights));
  }
  if (rows.shape[rows.shape.rank() - 1] - 1 >= kMaxCategories) {
    Refuse(name(logits ? kLogits : kWeights), " of shape ", rows.shape,
           " must have 1 to ", kMaxCategories,
           " categories in its last dimension");
  }
  return {PlanRows(request, SharedRows::kTogether),
          {rows.dtype, logits, arguments.schema().value.size == 8,
           temperatures != nullptr && temperatures->dtype == DType::kFloat64,
           temperature}};
}

}  // namespace philox::internal

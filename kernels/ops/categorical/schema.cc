#include "philox/kernels/ops/categorical/schema.h"

#include <cstdint>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/ops/categorical/categorical.h"
#include "philox/kernels/ops/categorical/table.h"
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
      "broadcast to the result. Temperature 0 draws among the largest logits.";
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

// Null if the call has neither.
const AnyView* RowsOf(const Arguments& arguments) {
  const AnyView* const logits = arguments.array(kLogits);
  return logits != nullptr ? logits : arguments.array(kWeights);
}

// The number of categories if all draws are from one row, and else 0.
uint64_t SizeOfOnlyRow(const Arguments& arguments) {
  const AnyView* const rows = RowsOf(arguments);
  const AnyView* const temperatures = arguments.array(kTemperature);
  if (rows == nullptr || CheckedSize("rows", rows->shape.DropLast()) != 1 ||
      (temperatures != nullptr &&
       CheckedSize("temperature", temperatures->shape) != 1)) {
    return 0;
  }
  const uint64_t size = rows->shape[rows->shape.rank() - 1];
  return size <= kMaxTableCategories ? size : 0;
}

// For a table, where one may pay on some device.
size_t WorkspaceBytes(const Arguments& arguments, const Shape& out) {
  const uint64_t size = SizeOfOnlyRow(arguments);
  const bool may_pay = size >= 1 << 18 || CheckedSize("out", out) >= 512;
  return size != 0 && may_pay ? CategoricalTableBytes(size) : 0;
}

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
    schema.workspace_bytes = WorkspaceBytes;
  });
}

CategoricalPlan PlanCategorical(const Request& request, size_t table_bytes) {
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
  if (table_bytes == 0 &&
      rows.shape[rows.shape.rank() - 1] - 1 >= kMaxCategories) {
    Refuse(
        name(logits ? kLogits : kWeights), " of shape ", rows.shape,
        " must have 1 to ", kMaxCategories,
        " categories in its last dimension; a table of one row may have 2^31");
  }
  return {PlanRows(request, SharedRows::kTogether, table_bytes),
          {rows.dtype, logits, arguments.schema().value.size == 8,
           temperatures != nullptr && temperatures->dtype == DType::kFloat64,
           temperature}};
}

bool UsesTable(const Request& request, uint64_t least_draws,
               uint64_t least_size) {
  if (request.workspace.data == nullptr) return false;
  if (RowsOf(request.arguments) == nullptr) return true;
  const uint64_t size = SizeOfOnlyRow(request.arguments);
  const uint64_t draws = CheckedSize("out", request.out.shape);
  // A call with no draws is there to build one.
  if (draws == 0 && size == 0) {
    Refuse("a table needs one row, of 1 to 2^31 categories");
  }
  return size != 0 &&
         (draws == 0 || draws >= least_draws || size >= least_size);
}

TablePlan PlanTable(const Request& request) {
  const Arguments none(request.arguments.schema());
  const FillPlan draws =
      PlanFill({none, request.state, request.out, request.where});
  auto* const memory = static_cast<Table*>(request.workspace.data);
  if (RowsOf(request.arguments) == nullptr) {
    const size_t bytes = std::max(request.workspace.bytes, sizeof(Table));
    return {{PlanRows(request, SharedRows::kTogether, bytes), {}},
            draws,
            memory,
            {},
            false};
  }
  const uint64_t size = SizeOfOnlyRow(request.arguments);
  const Table sizes =
      Table::For(size, draws.out.size == 0 ? size : draws.out.size);
  return {PlanCategorical(request, sizes.bytes()), draws, memory, sizes, true};
}

}  // namespace philox::internal

namespace philox {

size_t CategoricalTableBytes(uint64_t categories) {
  if (categories - 1 >= kMaxTableCategories) {
    Refuse("a table has 1 to 2^31 categories, not ", categories);
  }
  return internal::Table::For(categories, categories).bytes();
}

}  // namespace philox

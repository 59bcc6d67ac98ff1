#include "philox/kernels/ops/sample/schema.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {
namespace {

using Form = Argument::Form;
using Place = SampleArgument;

template <typename Int>
struct SampleArguments {
  static constexpr const char* kName = "sample";
  static constexpr const char* kDoc =
      "Tokens by softmax(logits / temperature), after top_k, top_p and min_p "
      "in that order. Each of those is a number, or has one for each row. "
      "Temperature 0 gives the first of the largest logits, and top_k 0 keeps "
      "all. `num_samples` adds a last dimension. `log_probs` and `sort_keys` "
      "are arrays to fill, of the result's shape.";
  static constexpr const char* kMethod = "[a race](sampling.md)";
  static constexpr const char* kAccuracy =
      "scores in float32; masses to 2^-41 of the largest, summed exactly";
  static constexpr int kValuesPerBlock = 1;
  using Value = Int;

  double temperature = 1;
  int64_t top_k = 0;
  double top_p = 1;
  double min_p = 0;
  int64_t sort_keys = 0;
  float logits = 0;
  float log_probs = 0;
  uint32_t num_samples = 1;
  uint32_t first_token = 0;
  bool replace = true;

  template <typename Visit>
  void Parameters(Visit& visit) {
    visit("logits", logits,
          Required(NoLimits{"finite or -inf, and not all -inf"}));
    visit("temperature", temperature, RaceTemperatures<double>());
    visit("top_k", top_k, Limits<int64_t>{0, INT64_MAX, "at least 0"});
    visit("top_p", top_p, Probability());
    visit("min_p", min_p, Probability());
    visit("log_probs", log_probs, NoLimits{});
    visit("sort_keys", sort_keys, NoLimits{});
    visit("num_samples", num_samples, NoLimits{"", Presence::kNoDefault});
    visit("replace", replace, NoLimits{});
    visit("first_token", first_token, NoLimits{});
  }
};

SampleArguments<int64_t> ScalarsOf(const Arguments& arguments) {
  return FromBytes<SampleArguments<int64_t>>(arguments.scalars());
}

bool MayFilter(const Arguments& arguments) {
  const auto scalars = ScalarsOf(arguments);
  return scalars.top_k != 0 || scalars.top_p != 1 || scalars.min_p != 0 ||
         arguments.array(Place::kTopK) != nullptr ||
         arguments.array(Place::kTopP) != nullptr ||
         arguments.array(Place::kMinP) != nullptr;
}

}  // namespace

template <>
std::vector<Schema> SchemasOf<SampleOp>() {
  return DescribeOp<SampleArguments>(CountTypes{}, [](Schema& schema) {
    std::vector<Argument>& all = schema.arguments;
    for (size_t i = 1; i < all.size(); ++i) {
      all[i].keyword_only = true;
      if (i >= Place::kNumSamples) all[i].form = Form::kScalar;
    }
    all[Place::kLogits].form = Form::kRows;
    all[Place::kLogits].array_dtypes.Add(DType::kFloat16);
    all[Place::kLogits].array_dtypes.Add(DType::kBFloat16);
    for (const int real : {Place::kTemperature, Place::kTopP, Place::kMinP}) {
      all[real].array_dtypes.Add(DType::kFloat32);
    }
    all[Place::kTopK].array_dtypes.Add(DType::kInt32);
    all[Place::kLogProbs].form = all[Place::kSortKeys].form = Form::kOutput;
    schema.shape.event_size =
        [](const Arguments& arguments) -> std::optional<uint64_t> {
      if (!arguments.is_given(Place::kNumSamples)) return std::nullopt;
      return ScalarsOf(arguments).num_samples;
    };
  });
}

SamplePlan PlanSample(const Request& request) {
  const Arguments& arguments = request.arguments;
  const auto scalars = ScalarsOf(arguments);
  const AnyView& logits = *arguments.array(Place::kLogits);
  const uint64_t size = logits.shape[logits.shape.rank() - 1];
  if (size - 1 >= kMaxCategories) {
    Refuse("sample: logits of shape ", logits.shape, " must have 1 to ",
           kMaxCategories, " tokens in its last dimension");
  }
  if (scalars.first_token + size > uint64_t{1} << 31) {
    Refuse("sample: with first_token ", scalars.first_token,
           ", the last token is not below 2^31");
  }
  const uint32_t winners = scalars.replace ? 1 : scalars.num_samples;
  if (winners > size) {
    Refuse("sample: cannot take num_samples = ", winners, " of ", size,
           " tokens without replacement");
  }
  const bool only_races =
      !MayFilter(arguments) && arguments.array(Place::kLogProbs) == nullptr;
  const bool is_shard =
      scalars.first_token != 0 || arguments.array(Place::kSortKeys) != nullptr;
  if (is_shard && (!only_races || winners > 1)) {
    Refuse(
        "sample: first_token and sort_keys are for a shard of a vocabulary, "
        "but top_k, top_p, min_p, log_probs and replace = false need the whole "
        "row");
  }

  SamplePlan plan = {PlanRows(request, SharedRows::kApart), {}};
  plan.call = {
      {},
      logits.dtype,
      arguments.schema().value.size == 8,
      0,
      scalars.temperature,
      scalars.top_p,
      scalars.min_p,
      scalars.top_k,
      scalars.first_token,
      winners,
      only_races,
      (scalars.top_p < 1 || arguments.array(Place::kTopP) != nullptr) &&
          scalars.top_k == 0 && winners == 1 &&
          arguments.array(Place::kLogProbs) == nullptr};
  for (int i = Place::kTemperature; i <= Place::kMinP; ++i) {
    const AnyView* const array = arguments.array(i);
    if (array != nullptr && ElementTypeOf(array->dtype).size == 8) {
      plan.call.wide_arrays |= 1u << i;
    }
  }
  if (plan.out.size == 0) return plan;
  RowLayout& layout = plan.layout;
  // With replacement each sample is a race, and those of one row come together.
  if (scalars.replace && layout.event.extent > 1) {
    layout.loops.Insert(layout.event, 0);
    layout.rows *= layout.event.extent;
  }
  layout.CutDraws(1);
  return plan;
}

}  // namespace philox::internal

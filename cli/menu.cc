#include "cli/menu.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "philox/kernels/op_plans.h"
#include "philox/kernels/plan.h"
#include "philox/kernels/refuse.h"
#include "philox/ops/categorical.h"
#include "philox/ops/dirichlet.h"

namespace philox::cli {
namespace {

using internal::Refuse;

constexpr char kWeightsRule[] = "finite, at least 0, and not all 0";
constexpr char kLogitsRule[] = "finite or -inf, and not all -inf";

// NumPy's defaults, and whole words for raw bits.
int Preference(const Descriptor* type) {
  switch (type->value.dtype) {
    case DType::kFloat64:
    case DType::kInt64:
      return 2;
    case DType::kUint32:
      return 1;
    default:
      return 0;
  }
}

MenuItem ItemFor(const std::vector<const Descriptor*>& types) {
  const Descriptor& usual = **std::max_element(
      types.begin(), types.end(),
      [](auto* a, auto* b) { return Preference(a) < Preference(b); });
  MenuItem item = {
      usual.name, DTypesInCatalog(usual.name), usual.value.dtype, {}};
  const RuntimeDistribution defaults(usual);
  for (size_t i = 0; i < usual.parameters.size(); ++i) {
    const ParameterInfo& parameter = usual.parameters[i];
    item.parameters.push_back(
        {parameter.name, parameter.limits,
         FormatParameter(usual, defaults.Erase().scalars, i),
         parameter.type.dtype == DType::kBool});
  }
  return item;
}

std::vector<MenuItem> Ops() {
  const std::string list = "Such as 1,2,3: ";
  return {
      {"categorical",
       {DType::kInt32, DType::kInt64},
       DType::kInt64,
       {{"weights", list + kWeightsRule},
        {"logits", list + kLogitsRule},
        {"temperature", "Divides the logits; 0 draws among the largest", "1"}}},
      {"dirichlet",
       {DType::kFloat32, DType::kFloat64},
       DType::kFloat64,
       {{"alpha", list + internal::GammaShapes<double>().description}},
       "How many draws; each adds a row as long as --alpha"},
      {"permutation",
       {DType::kInt32, DType::kInt64, DType::kUint32, DType::kUint64},
       DType::kInt64,
       {{"n", "Shuffles 0 to n - 1"}},
       "By default n; less is a sample without replacement"},
  };
}

// The library's own check, with flags for the parameters' names.
void CheckAsFlags(Descriptor type, const void* distribution) {
  std::vector<std::string> flags(type.parameters.size());
  for (size_t i = 0; i < flags.size(); ++i) {
    flags[i] = FlagOf(type.parameters[i].name);
    type.parameters[i].name = flags[i].c_str();
  }
  internal::CheckParameters({type, distribution, nullptr});
}

void CheckAlpha(const Recipe& recipe) {
  VisitAmong(
      internal::FloatTypes{}, "dtype", recipe.value.dtype, [&](auto zero) {
        using Entry = internal::DirichletGamma<decltype(zero)>;
        for (size_t at = 0; at < recipe.input.size(); at += sizeof(Entry)) {
          CheckAsFlags(Describe<Entry>(), &recipe.input[at]);
        }
      });
}

void CheckRow(const AnyCategorical& op, const Recipe& recipe) {
  const auto* const row = reinterpret_cast<const double*>(recipe.input.data());
  const uint64_t size = op.rows.shape[0];
  if (op.logits && CategoryFromLogitsAt(row, size, 1, {}, 0) < 0) {
    Refuse("categorical: --logits must be ", kLogitsRule);
  }
  if (!op.logits && CategoryFromWeightsAt(row, size, {}, 0) < 0) {
    Refuse("categorical: --weights must be ", kWeightsRule);
  }
}

}  // namespace

std::string MenuItem::DTypeNames() const {
  std::string names;
  for (const DType dtype : dtypes) {
    names.append(names.empty() ? "" : ", ").append(NameOf(dtype));
  }
  return names;
}

std::vector<MenuItem> Menu() {
  std::map<std::string, std::vector<const Descriptor*>> families;
  for (const Descriptor& type : Catalog()) families[type.name].push_back(&type);
  std::vector<MenuItem> menu = Ops();
  for (const auto& [name, types] : families) menu.push_back(ItemFor(types));
  std::sort(menu.begin(), menu.end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
  return menu;
}

Recipe CheckedRecipe(const MenuItem& item, DType dtype,
                     const Settings& settings) {
  if (std::count(item.dtypes.begin(), item.dtypes.end(), dtype) == 0) {
    Refuse(item.name, ": --dtype must be one of ", item.DTypeNames(),
           ", but is ", NameOf(dtype));
  }
  const auto has = [&](const char* name) { return settings.count(name) != 0; };
  if (item.name == "truncated_normal" && (has("loc") || has("scale")) &&
      !(has("low") && has("high"))) {
    Refuse(
        "truncated_normal with --loc or --scale needs both --low and "
        "--high, as values and not standard deviations; -inf or inf leaves a "
        "side open");
  }
  Recipe recipe = MakeRecipe(item.name, dtype, settings);
  if (const auto* listed = std::get_if<RuntimeDistribution>(&recipe.op)) {
    CheckAsFlags(listed->type(), listed->Erase().scalars);
  } else if (const auto* op = std::get_if<AnyCategorical>(&recipe.op)) {
    CheckRow(*op, recipe);
  } else if (std::holds_alternative<AnyDirichlet>(recipe.op)) {
    CheckAlpha(recipe);
  }
  return recipe;
}

}  // namespace philox::cli

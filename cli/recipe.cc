#include "cli/recipe.h"

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "philox/kernels/op_plans.h"
#include "philox/kernels/refuse.h"
#include "philox/math/float16.h"

namespace philox::cli {
namespace {

using internal::Refuse;

std::string Get(const Settings& settings, const std::string& name,
                const char* otherwise = nullptr) {
  const auto found = settings.find(name);
  if (found != settings.end()) return found->second;
  if (otherwise == nullptr) Refuse("--", name, " is required");
  return otherwise;
}

template <typename T>
T Narrow(double x) {
  if constexpr (internal::kIsFloat16<T>) {
    if (std::isnan(x)) return InvalidValue<T>();
    const math::Exact<float> single = static_cast<float>(x);
    const uint32_t bits = math::RoundToFloat16<T>(single).raw;
    return {static_cast<uint16_t>(std::isinf(x) ? (bits & 0x8000) | T::kInfinity
                                                : bits)};
  } else {
    return static_cast<T>(x);
  }
}

struct List {
  std::vector<char> bytes;
  uint64_t size = 0;

  AnyView view() const { return {nullptr, size, {}}; }
};

List ReadList(const Settings& settings, const std::string& name, DType dtype) {
  const std::vector<double> numbers =
      ParseNumbers("--" + name, Get(settings, name));
  List list;
  list.size =
      numbers.size() * ParseCount("repeat", Get(settings, "repeat", "1"));
  VisitAmong(internal::RealTypes{}, "dtype", dtype, [&](auto zero) {
    for (uint64_t i = 0; i < list.size; ++i) {
      const auto entry = Narrow<decltype(zero)>(numbers[i % numbers.size()]);
      const auto* const bytes = reinterpret_cast<const char*>(&entry);
      list.bytes.insert(list.bytes.end(), bytes, bytes + sizeof(entry));
    }
  });
  return list;
}

Recipe MakeCategorical(const ElementType& value, const Settings& settings) {
  const bool logits = settings.count("logits") != 0;
  if (logits == (settings.count("weights") != 0)) {
    Refuse("categorical needs --weights or --logits, and not both");
  }
  if (!logits && settings.count("temperature") != 0) {
    Refuse("--temperature goes with --logits, not --weights");
  }
  const DType rows = ParseDType("rows", Get(settings, "rows", "float64"));
  const List list = ReadList(settings, logits ? "logits" : "weights", rows);
  const double temperature =
      ParseNumber("--temperature", Get(settings, "temperature", "1"));
  return {AnyCategorical{value.dtype, rows, list.view(), logits, temperature},
          value, list.bytes};
}

}  // namespace

Recipe MakeRecipe(std::string_view name, DType dtype,
                  const Settings& settings) {
  ElementType value = {};
  VisitDType(dtype, [&](auto zero) { value = kElementType<decltype(zero)>; });
  if (name == "permutation") {
    return {AnyPermutation{dtype, ParseCount("--n", Get(settings, "n"))},
            value};
  }
  if (name == "categorical") return MakeCategorical(value, settings);
  if (name == "dirichlet") {
    const List alpha = ReadList(settings, "alpha", dtype);
    return {AnyDirichlet{dtype, alpha.view()}, value, alpha.bytes, alpha.size};
  }
  if (name == "dropout") {
    const List x = ReadList(settings, "x", dtype);
    const double p = ParseNumber("--p", Get(settings, "p"));
    return {AnyMap{dtype, AnyMap::Kind::kDropout, x.view(), p}, value, x.bytes,
            x.size};
  }
  if (name == "stochastic_round") {
    const List x = ReadList(settings, "x", DType::kFloat32);
    return {AnyMap{dtype, AnyMap::Kind::kStochasticRound, x.view()}, value,
            x.bytes, x.size};
  }
  return {ParseDistribution(FindInCatalog(name, dtype), settings), value};
}

}  // namespace philox::cli

#include "text/job.h"

#include <cmath>
#include <cstring>
#include <string>
#include <type_traits>

#include "philox/kernels/run.h"
#include "philox/math/float16.h"
#include "philox/parameters.h"

namespace philox::text {
namespace {

std::string Get(const Settings& settings, const std::string& name,
                std::string_view otherwise) {
  const auto found = settings.find(name);
  return found != settings.end() ? found->second : std::string(otherwise);
}

// The real T nearest to `x`.
template <typename T>
T Narrow(double x) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(x);
  } else {
    if (std::isnan(x)) return InvalidValue<T>();
    const math::Exact<float> single = static_cast<float>(x);
    const uint32_t bits = math::RoundToFloat16<T>(single).raw;
    return {static_cast<uint16_t>(std::isinf(x) ? (bits & 0x8000) | T::kInfinity
                                                : bits)};
  }
}

// A matrix is listed row by row.
Shape ShapeOfList(const Argument& argument, uint64_t size) {
  if (argument.form != Argument::Form::kMatrix) return {size};
  const auto side = static_cast<uint64_t>(std::sqrt(size));
  if (side * side != size) {
    Refuse(argument.name, " must list a square matrix, but has ", size,
           " numbers");
  }
  return {side, side};
}

}  // namespace

Job::Job(const Schema& schema, const Settings& settings, const Target& target)
    : target_(target), arguments_(schema) {
  for (const auto& [name, text] : settings) {
    if (name == "repeat" || name == "rows") continue;
    const size_t index = schema.IndexOf(name);
    if (schema.arguments[index].takes_scalar()) {
      ParseScalar(text, index, arguments_);
    } else {
      SetList(index, text, settings);
    }
  }
  const Shape row = arguments_.OutputShape(
      schema.shape.takes_size ? std::optional(Shape{}) : std::nullopt);
  row_size_ = CheckedSize("a row", row);
}

void Job::SetList(size_t index, std::string_view text,
                  const Settings& settings) {
  const Argument& argument = arguments_.schema().arguments[index];
  const std::vector<double> numbers = ParseNumbers(argument.name, text);
  const uint64_t size =
      numbers.size() * ParseCount("repeat", Get(settings, "repeat", "1"));
  const DType dtype =
      ParseDType("rows", Get(settings, "rows", NameOf(argument.type.dtype)));
  VisitDType(dtype, [&](auto zero) {
    using T = decltype(zero);
    if constexpr (kRealDTypes.Has(kDTypeOf<T>)) {
      std::vector<T> entries(size);
      for (uint64_t i = 0; i < size; ++i) {
        entries[i] = Narrow<T>(numbers[i % numbers.size()]);
      }
      void* const copy =
          lists_.emplace_back(target_.Allocate(size * sizeof(T))).get();
      target_.Copy(entries.data(), size * sizeof(T), copy);
      arguments_.Set(index,
                     AnyView{copy, ShapeOfList(argument, size), {}, dtype});
    }
  });
}

State Job::Fill(State state, const Rows& rows, void* out) const {
  const size_t bytes = arguments_.WorkspaceBytes({rows.count, row_size_});
  const std::shared_ptr<void> workspace =
      bytes == 0 ? nullptr : target_.Allocate(bytes);
  Run(arguments_, StateInput::Of(HostState(state).words, /*advance=*/true),
      {out, {rows.count, row_size_}, {}}, target_,
      Window{{rows.total, row_size_}, {rows.first, 0}},
      {workspace.get(), bytes});
  return state;
}

Arguments ParseDistribution(const Label& label) {
  return Job(FindSchema(label.name, label.dtype), label.settings, CpuTarget())
      .arguments();
}

}  // namespace philox::text

#include "philox/kernels/registry/faults.h"

#include <charconv>
#include <type_traits>

#include "philox/kernels/refuse.h"
#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/registry/describe.h"

namespace philox {
namespace {

template <typename T>
std::string Format(T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (internal::kIsFloat16<T>) {
    return Format(static_cast<float>(value));
  } else if constexpr (internal::kIsComplex<T>) {
    const std::string imaginary = Format(value.im);
    return Format(value.re) + (imaginary[0] == '-' ? "" : "+") + imaginary +
           "j";
  } else {
    char text[32];
    return {text, std::to_chars(text, text + sizeof(text), value).ptr};
  }
}

}  // namespace

std::string FormatScalar(const Schema& schema, const void* scalars,
                         size_t index) {
  const Argument& argument = schema.arguments[index];
  std::string text = "?";
  VisitDType(argument.type.dtype, [&](auto zero) {
    text = Format(internal::FromBytes<decltype(zero)>(
        static_cast<const char*>(scalars) + argument.offset));
  });
  return text;
}

void internal::RefuseFaults(
    const Schema& schema, const void* scalars, const Faults& faults,
    const std::function<std::string(size_t)>& subscript) {
  std::string all;
  for (size_t i = 0; i < schema.arguments.size(); ++i) {
    const Argument& argument = schema.arguments[i];
    const std::string label = argument.name + (subscript ? subscript(i) : "");
    const std::string value = FormatScalar(schema, scalars, i);
    if ((faults.outside_limits >> i & 1) != 0) {
      Refuse(schema.name, ": ", label, " must be ", argument.limits,
             ", but is ", value);
    }
    all.append(i == 0 ? " (" : ", ").append(label).append(" = ").append(value);
  }
  Refuse(schema.name, ": ", faults.constraint, all, all.empty() ? "" : ")");
}

}  // namespace philox

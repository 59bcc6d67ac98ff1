#include "philox/kernels/descriptor.h"

#include <charconv>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "philox/distributions/all.h"
#include "philox/kernels/dtype.h"

namespace philox {
namespace {

template <typename... Ds>
std::vector<Descriptor> DescribeAll(internal::TypeList<Ds...> /*list*/) {
  static_assert(((sizeof(Ds) <= kMaxListedSize) && ...));
  return {internal::MakeDescriptor<Ds>()...};
}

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

const std::vector<Descriptor>& Catalog() {
  // Never destroyed, so that fills work during exit.
  static const auto& catalog =
      *new std::vector(DescribeAll(internal::Distributions{}));
  return catalog;
}

std::string FormatParameter(const ParameterRules& type,
                            const void* distribution, size_t index) {
  const ParameterInfo& parameter = type.parameters[index];
  std::string text = "?";
  VisitDType(parameter.type.dtype, [&](auto zero) {
    text = Format(internal::Unerase<decltype(zero)>(
        static_cast<const char*>(distribution) + parameter.offset));
  });
  return text;
}

}  // namespace philox

#include "philox/kernels/registry/describe.h"

#include <string_view>

namespace philox::internal {

void Declarations::AddTo(Schema& schema, const void* scalars) const {
  for (int i = 0; i < parameter_count; ++i) {
    const auto& [name, type, address, limits, presence] = parameters[i];
    const size_t offset =
        static_cast<const char*>(address) - static_cast<const char*>(scalars);
    Argument argument = {name, type, {type.dtype}, offset, limits, presence};
    // A bare True among numbers would say nothing to a reader.
    argument.keyword_only = type.dtype == DType::kBool;
    argument.is_open_bound =
        i + 1 < parameter_count &&
        parameters[i + 1].name == std::string_view("endpoint");
    schema.arguments.push_back(argument);
  }
  schema.constraints = {constraints.begin(),
                        constraints.begin() + constraint_count};
}

}  // namespace philox::internal

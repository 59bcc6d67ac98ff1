#include "philox/kernels/runtime_distribution.h"

#include <string>

namespace philox {

const Descriptor& FindInCatalog(std::string_view name, DType dtype) {
  std::string offered;
  for (const Descriptor& type : Catalog()) {
    if (type.name != name) continue;
    if (type.value.dtype == dtype) return type;
    offered += offered.empty() ? "" : ", ";
    offered += NameOf(type.value.dtype);
  }
  if (offered.empty()) internal::Refuse("no distribution is named ", name);
  internal::Refuse(name, ": dtype must be one of ", offered, ", but is ",
                   NameOf(dtype));
}

size_t RuntimeDistribution::IndexOf(std::string_view parameter) const {
  for (size_t i = 0; i < type_->parameters.size(); ++i) {
    if (type_->parameters[i].name == parameter) return i;
  }
  internal::Refuse(type_->name, " has no parameter ", parameter);
}

}  // namespace philox

#include "philox/kernels/runtime_distribution.h"

#include <string>
#include <vector>

namespace philox {
namespace {

DType WithoutSign(DType dtype) {
  switch (dtype) {
    case DType::kInt8:
      return DType::kUint8;
    case DType::kInt16:
      return DType::kUint16;
    case DType::kInt32:
      return DType::kUint32;
    case DType::kInt64:
      return DType::kUint64;
    default:
      return dtype;
  }
}

// Null if the catalog has no such entry.
const Descriptor* LookUp(std::string_view name, DType dtype) {
  const DType listed = name == "bits" ? WithoutSign(dtype) : dtype;
  for (const Descriptor& type : Catalog()) {
    if (type.value.dtype == listed && type.name == name) return &type;
  }
  return nullptr;
}

}  // namespace

std::vector<DType> DTypesInCatalog(std::string_view name) {
  std::vector<DType> dtypes;
  for (int i = 0; i < static_cast<int>(DType::kOther); ++i) {
    const auto dtype = static_cast<DType>(i);
    if (LookUp(name, dtype) != nullptr) dtypes.push_back(dtype);
  }
  return dtypes;
}

const Descriptor& FindInCatalog(std::string_view name, DType dtype) {
  if (const Descriptor* type = LookUp(name, dtype)) return *type;
  std::string offered;
  for (const DType other : DTypesInCatalog(name)) {
    offered.append(offered.empty() ? "" : ", ").append(NameOf(other));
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

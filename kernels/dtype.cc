#include "philox/kernels/dtype.h"

namespace philox {

ElementType ElementTypeOf(DType dtype) {
  ElementType type = {DType::kOther, 0, 1};
  VisitDType(dtype, [&](auto zero) { type = kElementType<decltype(zero)>; });
  return type;
}

std::vector<DType> DTypeSet::ToVector() const {
  std::vector<DType> dtypes;
  for (int i = 0; i < kDTypeCount; ++i) {
    if (Has(DType{i})) dtypes.push_back(DType{i});
  }
  return dtypes;
}

std::string DTypeSet::Names() const {
  std::string names;
  for (const DType dtype : ToVector()) {
    names.append(names.empty() ? "" : ", ").append(NameOf(dtype));
  }
  return names;
}

}  // namespace philox

// A distribution chosen by name at run time, for front ends.
//
//   philox::RuntimeDistribution normal(
//       philox::FindInCatalog("normal", philox::DType::kFloat32));
//   normal.Set(normal.IndexOf("scale"), 0.02f);

#ifndef PHILOX_KERNELS_RUNTIME_DISTRIBUTION_H_
#define PHILOX_KERNELS_RUNTIME_DISTRIBUTION_H_

#include <cstddef>
#include <cstring>
#include <string_view>
#include <vector>

#include "philox/kernels/descriptor.h"
#include "philox/kernels/dtype.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/refuse.h"

namespace philox {

// The dtypes that FindInCatalog takes for `name`, in the order of DType.
std::vector<DType> DTypesInCatalog(std::string_view name);

// Refuses a name that is not in the catalog, or a dtype that it lacks. Raw bits
// have no sign, so a signed dtype finds the unsigned entry of its width.
const Descriptor& FindInCatalog(std::string_view name, DType dtype);

class RuntimeDistribution {
 public:
  // Starts with the default parameters. `type` is from the catalog.
  explicit RuntimeDistribution(const Descriptor& type) : type_(&type) {
    type.set_defaults(bytes_);
  }

  const Descriptor& type() const { return *type_; }
  size_t IndexOf(std::string_view parameter) const;

  // T is the parameter's own type; VisitDType finds it.
  template <typename T>
  void Set(size_t index, const T& value) {
    const ParameterInfo& parameter = type_->parameters.at(index);
    if (parameter.type.dtype != kDTypeOf<T>) {
      internal::Refuse(parameter.name, " is a ", NameOf(parameter.type.dtype),
                       ", not a ", NameOf(kDTypeOf<T>));
    }
    std::memcpy(bytes_ + parameter.offset, &value, sizeof(T));
  }

  AnyDistribution Erase(const ParameterArrays* arrays = nullptr) const {
    return {*type_, bytes_, arrays};
  }

 private:
  const Descriptor* type_;
  alignas(8) char bytes_[kMaxListedSize] = {};
};

}  // namespace philox

#endif  // PHILOX_KERNELS_RUNTIME_DISTRIBUTION_H_

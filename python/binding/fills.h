// Every distribution and op. Only the ops have code of their own; the
// distributions come from the catalog.

#ifndef PHILOX_PYTHON_BINDING_FILLS_H_
#define PHILOX_PYTHON_BINDING_FILLS_H_

#include <array>
#include <cstddef>
#include <string_view>

#include "philox/kernels/descriptor.h"
#include "python/binding/errors.h"

namespace philox::python {

// The catalog's entries of one name, indexed since a search would take longer
// than a small fill.
class Family {
 public:
  static const Family& Named(std::string_view name);

  const Descriptor& Of(DType dtype) const;

 private:
  std::string_view name_;
  std::array<const Descriptor*, static_cast<size_t>(DType::kOther)> types_ = {};
};

// A distribution's parameters, in order. Null keeps the catalog's default.
using Values = std::array<nb::handle, kMaxParameters>;

// `options` is a dict, or null.
void FillFrom(const Family& family, const Values& values, nb::handle state,
              nb::handle out, nb::handle options);

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_FILLS_H_

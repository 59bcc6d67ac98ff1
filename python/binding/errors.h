// Bad arguments. Refuse raises ValueError, and RefuseType raises TypeError.

#ifndef PHILOX_PYTHON_BINDING_ERRORS_H_
#define PHILOX_PYTHON_BINDING_ERRORS_H_

#include <nanobind/nanobind.h>

#include <sstream>
#include <string>

#include "philox/kernels/refuse.h"

namespace philox::python {

namespace nb = nanobind;

template <typename... Parts>
[[noreturn]] __attribute__((cold)) void RefuseType(const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  throw nb::type_error(message.str().c_str());
}

// Owns what Python's C API has made, or throws its error.
inline nb::object Checked(PyObject* created) {
  if (created == nullptr) throw nb::python_error();
  return nb::steal(created);
}

inline std::string Repr(nb::handle value) { return nb::repr(value).c_str(); }

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_ERRORS_H_

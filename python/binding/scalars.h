// Python numbers as C++ values. Errors name the argument.

#ifndef PHILOX_PYTHON_BINDING_SCALARS_H_
#define PHILOX_PYTHON_BINDING_SCALARS_H_

#include <cmath>
#include <limits>
#include <type_traits>

#include "philox/kernels/registry/arguments.h"
#include "python/binding/errors.h"

namespace philox::python {

inline bool IsNumber(nb::handle value) {
  return PyFloat_Check(value.ptr()) || PyLong_Check(value.ptr()) ||
         PyComplex_Check(value.ptr());
}

// Takes 1e6 too, as NumPy does.
template <typename Int>
Int ToInteger(const char* name, nb::handle value) {
  const bool whole_float =
      PyFloat_Check(value.ptr()) && nb::cast<bool>(value.attr("is_integer")());
  const auto exact = nb::steal(whole_float ? PyNumber_Long(value.ptr())
                                           : PyNumber_Index(value.ptr()));
  if (!exact.is_valid()) {
    PyErr_Clear();
    RefuseType(name, " must be an integer, but is ", Repr(value));
  }
  Int result = 0;
  if (!nb::try_cast(exact, result)) {
    Refuse(name, " must be from ", +std::numeric_limits<Int>::min(), " to ",
           +std::numeric_limits<Int>::max(), ", but is ", Repr(value));
  }
  return result;
}

inline double ToDouble(const char* name, nb::handle value) {
  const double result = PyFloat_AsDouble(value.ptr());
  if (result == -1 && PyErr_Occurred() != nullptr) {
    const bool too_large = PyErr_ExceptionMatches(PyExc_OverflowError) != 0;
    PyErr_Clear();
    if (too_large) Refuse(name, " is too large for a float64");
    RefuseType(name, " must be a real number, but is ", Repr(value));
  }
  return result;
}

inline bool ToBool(const char* name, nb::handle value) {
  if (!PyBool_Check(value.ptr())) {
    RefuseType(name, " must be True or False, but is ", Repr(value));
  }
  return value.ptr() == Py_True;
}

// Sets an argument from a number.
inline void SetScalar(nb::handle value, size_t index, Arguments& arguments) {
  const Argument& argument = arguments.schema().arguments[index];
  const char* const name = argument.name;
  const DType dtype = argument.type.dtype;
  if (dtype == DType::kBool) {
    arguments.Set(index, ToBool(name, value));
  } else if (IsComplex(dtype)) {
    arguments.Set(index, Complex<double>(ToDouble(name, value.attr("real")),
                                         ToDouble(name, value.attr("imag"))));
  } else if (!IsInteger(dtype)) {
    arguments.Set(index, ToDouble(name, value));
  } else if (int64_t small = 0; nb::try_cast(value, small, /*convert=*/false)) {
    arguments.Set(index, small);
  } else if (argument.is_open_bound &&
             value.equal(nb::int_(UINT64_MAX) + nb::int_(1))) {
    arguments.Set(index, Int128{1} << 64);
  } else if (PyNumber_Check(value.ptr()) != 0 &&
             !PyComplex_Check(value.ptr()) && value > nb::int_(0)) {
    arguments.Set(index, ToInteger<uint64_t>(name, value));
  } else {
    arguments.Set(index, ToInteger<int64_t>(name, value));
  }
}

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_SCALARS_H_

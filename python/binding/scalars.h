// Python numbers as C++ values. Errors name the argument.

#ifndef PHILOX_PYTHON_BINDING_SCALARS_H_
#define PHILOX_PYTHON_BINDING_SCALARS_H_

#include <cmath>
#include <limits>
#include <type_traits>

#include "philox/value_types.h"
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

template <typename T>
T ToScalar(const char* name, nb::handle value) {
  if constexpr (std::is_same_v<T, bool>) {
    return ToBool(name, value);
  } else if constexpr (std::is_integral_v<T>) {
    return ToInteger<T>(name, value);
  } else if constexpr (internal::kIsComplex<T>) {
    return T(ToScalar<RealOf<T>>(name, value.attr("real")),
             ToScalar<RealOf<T>>(name, value.attr("imag")));
  } else if constexpr (internal::kIsFloat<T>) {
    const double wide = ToDouble(name, value);
    if (std::isinf(static_cast<T>(wide)) && !std::isinf(wide)) {
      Refuse(name, " is ", Repr(value), ", which is too large for a float32");
    }
    return static_cast<T>(wide);
  } else {
    RefuseType(name, " has a type that Python has no numbers for");
  }
}

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_SCALARS_H_

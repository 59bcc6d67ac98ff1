// Makes a stub in Python, which is only a signature, into a built-in function.
// A Python function's frame and keyword dict would take as long as a small
// fill.

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "python/binding/bindings.h"
#include "python/binding/fills.h"

namespace philox::python {
namespace {

// A parameter of a stub.
struct Parameter {
  static constexpr int kState = -1;
  static constexpr int kSize = -2;

  nb::handle keyword;
  int argument;  // Its place in the schema, or one of the above.
  bool required;
  bool none_is_default;
};

// Lives, with its references, as long as the process.
struct Stub {
  const Schema& schema;
  std::string name;
  std::string doc;
  size_t positional;  // How many parameters may be given by position.
  std::vector<Parameter> parameters = {};
  PyMethodDef definition = {};
};

// The number of parameters if `keyword` is none of them.
size_t IndexOf(const Stub& stub, nb::handle keyword) {
  // Keywords written in source are interned, so that one object has their text.
  PyObject* interned = keyword.inc_ref().ptr();
  PyUnicode_InternInPlace(&interned);
  const nb::object owner = nb::steal(interned);
  size_t i = 0;
  while (i < stub.parameters.size() && !stub.parameters[i].keyword.is(owner)) {
    ++i;
  }
  return i;
}

Given Sort(const Stub& stub, PyObject* const* values, size_t positional,
           PyObject* keywords) {
  if (positional > stub.positional) {
    RefuseType(stub.name, "() takes at most ", stub.positional,
               " positional arguments, but got ", positional);
  }
  Given given = {};
  std::array<nb::handle, kMaxArguments + 2> named;
  std::copy_n(values, positional, named.begin());
  const Py_ssize_t count = keywords == nullptr ? 0 : PyTuple_Size(keywords);
  for (Py_ssize_t k = 0; k < count; ++k) {
    const nb::handle keyword = PyTuple_GetItem(keywords, k);
    const nb::handle value = values[positional + k];
    const size_t i = IndexOf(stub, keyword);
    if (i < positional) {
      RefuseType(stub.name, "() got two values for ", Repr(keyword));
    }
    if (i < stub.parameters.size()) {
      named[i] = value;
    } else {
      given.options[keyword] = value.is_none() ? nb::handle() : value;
    }
  }
  for (size_t i = 0; i < stub.parameters.size(); ++i) {
    const auto& [keyword, argument, required, none_is_default] =
        stub.parameters[i];
    if (required && !named[i].is_valid()) {
      RefuseType(stub.name, "() needs the argument ", Repr(keyword));
    }
    if (none_is_default && named[i].is_none()) continue;
    (argument == Parameter::kState  ? given.state
     : argument == Parameter::kSize ? given.size
                                    : given.arguments[argument]) = named[i];
  }
  return given;
}

Stub*& StubOf(PyObject* holder) {
  return *static_cast<Stub**>(PyModule_GetState(holder));
}

PyObject* Enter(PyObject* holder, PyObject* const* given, Py_ssize_t positional,
                PyObject* keywords) {
  try {
    const Stub& stub = *StubOf(holder);
    return Fill(stub.schema, Sort(stub, given, positional, keywords))
        .release()
        .ptr();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const nb::builtin_exception& error) {
    PyErr_SetString(PyExc_TypeError, error.what());
  } catch (const std::invalid_argument& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

nb::dict ListSchemas() {
  nb::dict schemas;
  for (const Schema* schema : AllSchemas()) {
    nb::list dtypes;
    for (const DType dtype : schema->dtypes.ToVector()) {
      dtypes.append(NameOf(dtype));
    }
    nb::list arguments;
    for (const Argument& argument : schema->arguments) {
      arguments.append(argument.name);
    }
    const int follows = schema->dtype_argument;
    schemas[schema->name] = nb::make_tuple(
        arguments, dtypes, NameOf(schema->default_dtype),
        follows < 0 ? "" : schema->arguments[follows].name, schema->is_op);
  }
  return schemas;
}

// `source` is the stub as Python has it. Each of `parameters` is a name,
// whether it is required, and whether its default is None.
nb::object Implement(
    std::string_view name, nb::handle source, const std::string& doc,
    const std::vector<std::tuple<std::string, bool, bool>>& parameters,
    size_t positional) {
  auto* const stub =
      new Stub{FindSchema(name), nb::cast<std::string>(source.attr("__name__")),
               doc, positional};
  for (const auto& [keyword, required, none_is_default] : parameters) {
    const int argument = keyword == "state" ? Parameter::kState
                         : keyword == "size"
                             ? Parameter::kSize
                             : static_cast<int>(stub->schema.IndexOf(keyword));
    stub->parameters.push_back({PyUnicode_InternFromString(keyword.c_str()),
                                argument, required, none_is_default});
  }

  auto* const untyped = reinterpret_cast<void (*)()>(Enter);
  stub->definition = {stub->name.c_str(),
                      reinterpret_cast<PyCFunction>(untyped),
                      METH_FASTCALL | METH_KEYWORDS, stub->doc.c_str()};

  // A built-in function whose `self` is a module is no method: it prints and
  // pickles by its name.
  static PyModuleDef holders = {PyModuleDef_HEAD_INIT,
                                "philox",
                                nullptr,
                                sizeof(Stub*),
                                nullptr,
                                nullptr,
                                nullptr,
                                nullptr,
                                nullptr};
  const nb::object holder = Checked(PyModule_Create(&holders));
  StubOf(holder.ptr()) = stub;
  const nb::object module = source.attr("__module__");
  return Checked(
      PyCFunction_NewEx(&stub->definition, holder.ptr(), module.ptr()));
}

}  // namespace

void BindStubs(nb::module_& module) {
  module.def("implement", Implement);
  module.def("schemas", ListSchemas);
}

}  // namespace philox::python

// Built-in functions for the stubs of philox/_distributions.py. A Python
// function's frame and keyword dict would take as long as a small fill does.

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include "python/binding/bindings.h"
#include "python/binding/call.h"
#include "python/binding/fills.h"

namespace philox::python {
namespace {

// "state", the parameters, "size", and "out", which is only a keyword.
using Named = std::array<nb::handle, kMaxParameters + 3>;

// Lives, with its references, as long as the process.
struct Stub {
  const Family& family;
  std::string distribution;
  std::string name;
  std::string doc;
  nb::object fill;                        // philox._calls.fill.
  std::vector<nb::handle> keywords = {};  // In the order of Named.
  Named defaults = {};                    // Null where there is none.
  PyMethodDef definition = {};
};

struct Arguments {
  Named named;
  nb::object options;  // A dict of the other keywords, if there are any.
};

size_t IndexOf(const Stub& stub, nb::handle keyword) {
  const auto begin = stub.keywords.begin();
  const auto end = stub.keywords.end();
  // Keywords written in source are interned, so they seldom need comparing.
  auto found =
      std::find_if(begin, end, [&](nb::handle k) { return k.is(keyword); });
  if (found == end) {
    found = std::find_if(begin, end,
                         [&](nb::handle k) { return k.equal(keyword); });
  }
  return found - begin;
}

Arguments Sort(const Stub& stub, PyObject* const* given, size_t positional,
               PyObject* keywords) {
  if (positional >= stub.keywords.size()) {
    RefuseType(stub.name, "() takes at most ", stub.keywords.size() - 1,
               " positional arguments, but got ", positional);
  }
  Arguments arguments = {stub.defaults, {}};
  std::copy_n(given, positional, arguments.named.begin());
  const Py_ssize_t count = keywords == nullptr ? 0 : PyTuple_Size(keywords);
  for (Py_ssize_t k = 0; k < count; ++k) {
    const nb::handle keyword = PyTuple_GetItem(keywords, k);
    const nb::handle value = given[positional + k];
    const size_t i = IndexOf(stub, keyword);
    if (i < positional) {
      RefuseType(stub.name, "() got two values for ", Repr(keyword));
    } else if (i < stub.keywords.size()) {
      arguments.named[i] = value;
    } else {
      if (!arguments.options.is_valid()) arguments.options = nb::dict();
      arguments.options[keyword] = value;
    }
  }
  for (size_t i = 0; i < stub.keywords.size(); ++i) {
    if (arguments.named[i].is_valid()) continue;
    RefuseType(stub.name, "() needs the argument ", Repr(stub.keywords[i]));
  }
  return arguments;
}

nb::object Draw(const Stub& stub, const Arguments& arguments) {
  const size_t count = stub.keywords.size() - 3;
  const nb::handle state = arguments.named[0];
  const nb::handle size = arguments.named[count + 1];
  const nb::handle out = arguments.named[count + 2];
  nb::object options = arguments.options;
  if (!out.is_none() && size.is_none() &&
      !(options.is_valid() &&
        nb::borrow<nb::dict>(options).contains("dtype"))) {
    Values values;
    std::copy_n(arguments.named.begin() + 1, count, values.begin());
    FillFrom(stub.family, values, state, out, options);
    return nb::borrow(out);
  }
  // Python makes or checks the output.
  nb::list values;
  for (size_t i = 1; i <= count; ++i) values.append(arguments.named[i]);
  if (!options.is_valid()) options = nb::dict();
  options["out"] = out;
  return stub.fill(stub.distribution, state, nb::tuple(values), size, options);
}

Stub*& StubOf(PyObject* holder) {
  return *static_cast<Stub**>(PyModule_GetState(holder));
}

PyObject* Enter(PyObject* holder, PyObject* const* given, Py_ssize_t positional,
                PyObject* keywords) {
  try {
    const Stub& stub = *StubOf(holder);
    return Draw(stub, Sort(stub, given, positional, keywords)).release().ptr();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const nb::builtin_exception& error) {
    PyErr_SetString(PyExc_TypeError, error.what());
  } catch (const std::invalid_argument& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

nb::object Checked(PyObject* created) {
  if (created == nullptr) throw nb::python_error();
  return nb::steal(created);
}

// `source` is the stub as Python has it, and `keywords` are its arguments.
nb::object Implement(const std::string& distribution, nb::handle source,
                     const std::string& doc,
                     const std::vector<std::string>& keywords,
                     const nb::object& fill) {
  auto* const stub =
      new Stub{Family::Named(distribution), distribution,
               nb::cast<std::string>(source.attr("__name__")), doc, fill};
  for (const std::string& keyword : keywords) {
    stub->keywords.emplace_back(PyUnicode_InternFromString(keyword.c_str()));
  }
  const auto defaults = nb::cast<nb::tuple>(source.attr("__defaults__"));
  size_t i = keywords.size() - defaults.size();
  for (const nb::handle value : defaults) {
    stub->defaults.at(i++) = value.inc_ref();
  }
  stub->keywords.emplace_back(PyUnicode_InternFromString("out"));
  stub->defaults.at(i) = Py_None;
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

void BindStubs(nb::module_& module) { module.def("implement", Implement); }

}  // namespace philox::python

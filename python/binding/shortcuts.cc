// The methods of philox.Generator. A call with plain, valid numbers goes
// straight to its fill, and any other goes on to the method's body in Python.

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <structmember.h>

#include <algorithm>
#include <array>
#include <cfenv>
#include <cmath>
#include <cstddef>
#include <exception>
#include <string>
#include <vector>

#include "philox/kernels/run.h"
#include "python/binding/bindings.h"
#include "python/binding/draw_next.h"
#include "python/binding/fills.h"
#include "python/binding/scalars.h"

namespace philox::python {
namespace {

struct Parameter {
  static constexpr int kSize = -1;
  static constexpr int kOther = -2;  // Only the body knows what it means.

  nb::handle keyword;
  int argument;  // Its place in the schema, or one of the above.
  bool required;
  bool takes_floats;
};

using StandardDraw = double (*)(void* words);

// Lives, with its references, as long as the process.
struct Shortcut {
  const Schema& schema;
  nb::handle body;
  nb::handle words_name;  // The attribute of a Generator that has its state.
  nb::handle wrap;        // If set, makes one value a NumPy scalar.
  StandardDraw standard = nullptr;
  std::vector<Parameter> parameters = {};
};

using Values = std::array<nb::handle, kMaxParameters + 2>;

// Puts each value in the place of its parameter, if it has one to itself.
bool Match(const Shortcut& shortcut, PyObject* const* given, size_t positional,
           PyObject* keywords, Values& values) {
  const std::vector<Parameter>& parameters = shortcut.parameters;
  if (positional > parameters.size()) return false;
  std::copy_n(given, positional, values.begin());
  const Py_ssize_t count = keywords == nullptr ? 0 : PyTuple_Size(keywords);
  for (Py_ssize_t k = 0; k < count; ++k) {
    const nb::handle keyword = PyTuple_GetItem(keywords, k);
    size_t i = positional;
    while (i < parameters.size() && !parameters[i].keyword.is(keyword)) ++i;
    if (i == parameters.size()) return false;
    values[i] = given[positional + k];
  }
  return true;
}

// NumPy refuses a scale of -0.0.
bool IsPlain(nb::handle value, const Parameter& parameter) {
  if (PyLong_CheckExact(value.ptr())) return true;
  if (!parameter.takes_floats || !PyFloat_Check(value.ptr())) return false;
  const double number = PyFloat_AsDouble(value.ptr());
  return number != 0 || !std::signbit(number);
}

// NumPy makes one of these in less time than it takes to plan a fill.
StandardDraw StandardDrawOf(std::string_view name) {
  if (name == Uniform<double>::kName) return DrawNext<Uniform<double>>;
  if (name == Normal<double>::kName) return DrawNext<Normal<double>>;
  if (name == Exponential<double>::kName) return DrawNext<Exponential<double>>;
  return name == Cauchy<double>::kName ? DrawNext<Cauchy<double>> : nullptr;
}

nb::object DrawOne(const Shortcut& shortcut, const Given& given) {
  const Array words("state", given.state, Access::kWrite);
  // Unlike a fill, a header-only draw takes the rounding mode as it finds it.
  if (shortcut.standard != nullptr && !given.arguments[0].is_valid() &&
      !given.arguments[1].is_valid() && std::fegetround() == FE_TONEAREST) {
    return nb::cast(shortcut.standard(words.view.data));
  }
  Arguments arguments(shortcut.schema);
  for (size_t i = 0; i < shortcut.schema.arguments.size(); ++i) {
    if (given.arguments[i].is_valid()) {
      SetScalar(given.arguments[i], i, arguments);
    }
  }
  const HostState state(static_cast<uint64_t*>(words.view.data));
  const auto draw = [&](auto value) {
    Run(arguments, StateInput::Of(state.words, /*advance=*/true),
        {&value, Shape{}, {}}, CpuTarget());
    return nb::cast(value);
  };
  const nb::object value = shortcut.schema.value.dtype == DType::kFloat64
                               ? draw(double{})
                               : draw(int64_t{});
  return shortcut.wrap.is_valid() ? shortcut.wrap(value) : value;
}

// Null if the call is one for the body.
nb::object TryDraw(const Shortcut& shortcut, PyObject* const* arguments,
                   size_t positional, PyObject* keywords) {
  Values values;
  if (positional == 0 ||
      !Match(shortcut, arguments + 1, positional - 1, keywords, values)) {
    return {};
  }
  Given given = {};
  for (size_t i = 0; i < shortcut.parameters.size(); ++i) {
    const Parameter& parameter = shortcut.parameters[i];
    const nb::handle value = values[i];
    if (!value.is_valid()) {
      if (parameter.required) return {};
    } else if (parameter.argument == Parameter::kSize) {
      if (value.is_none()) continue;
      // Only the body makes an array of no dimensions.
      if (!PyLong_CheckExact(value.ptr())) return {};
      given.size = value;
    } else if (parameter.argument >= 0 && IsPlain(value, parameter)) {
      given.arguments[parameter.argument] = value;
    } else {
      return {};
    }
  }
  const nb::object words = nb::getattr(arguments[0], shortcut.words_name);
  given.state = words;
  return given.size.is_valid() ? Fill(shortcut.schema, given)
                               : DrawOne(shortcut, given);
}

struct Method {
  PyObject head;
  vectorcallfunc call;
  PyObject* attributes;
  const Shortcut* shortcut;
};

PyObject* CallMethod(PyObject* method, PyObject* const* arguments, size_t flags,
                     PyObject* keywords) {
  const Shortcut& shortcut = *reinterpret_cast<Method*>(method)->shortcut;
  try {
    nb::object result =
        TryDraw(shortcut, arguments, PyVectorcall_NARGS(flags), keywords);
    if (result.is_valid()) return result.release().ptr();
    // NOLINTNEXTLINE(bugprone-empty-catch): nothing was drawn.
  } catch (const std::exception& /*error*/) {
    // The body meets the same error, and raises what NumPy would.
  }
  return PyObject_Vectorcall(shortcut.body.ptr(), arguments, flags, keywords);
}

// Only `f = rng.normal` and the like come here. A plain call binds nothing.
PyObject* BindMethod(PyObject* method, PyObject* self, PyObject* /*type*/) {
  if (self == nullptr || self == Py_None) return Py_NewRef(method);
  const auto types = nb::steal(PyImport_ImportModule("types"));
  return types.is_valid() ? PyObject_CallMethod(types.ptr(), "MethodType", "OO",
                                                method, self)
                          : nullptr;
}

nb::object MakeMethodType() {
  static PyMemberDef members[] = {
      {"__vectorcalloffset__", T_PYSSIZET, offsetof(Method, call), READONLY,
       nullptr},
      {"__dictoffset__", T_PYSSIZET, offsetof(Method, attributes), READONLY,
       nullptr},
      {}};
  static PyGetSetDef properties[] = {
      {"__dict__", PyObject_GenericGetDict, nullptr, nullptr, nullptr}, {}};
  PyType_Slot slots[] = {
      {Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)},
      {Py_tp_descr_get, reinterpret_cast<void*>(BindMethod)},
      {Py_tp_members, members},
      {Py_tp_getset, properties},
      {}};
  PyType_Spec spec = {"philox._core.Method", sizeof(Method), 0,
                      Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL |
                          Py_TPFLAGS_METHOD_DESCRIPTOR |
                          Py_TPFLAGS_IMMUTABLETYPE |
                          Py_TPFLAGS_DISALLOW_INSTANTIATION,
                      slots};
  return Checked(PyType_FromSpec(&spec));
}

// Each of `parameters` is a name, the schema's name for it or "", whether it is
// required, and whether it takes floats.
nb::object MakeShortcut(
    nb::handle type, std::string_view name, nb::handle body, nb::handle wrap,
    const std::vector<std::tuple<std::string, std::string, bool, bool>>&
        parameters) {
  auto* const shortcut = new Shortcut{
      FindSchema(name), body.inc_ref(), PyUnicode_InternFromString("_words"),
      wrap.is_none() ? nb::handle() : wrap.inc_ref()};
  shortcut->standard = StandardDrawOf(name);
  for (const auto& [keyword, own, required, takes_floats] : parameters) {
    const int argument = keyword == "size" ? Parameter::kSize
                         : own.empty()
                             ? Parameter::kOther
                             : static_cast<int>(shortcut->schema.IndexOf(own));
    shortcut->parameters.push_back({PyUnicode_InternFromString(keyword.c_str()),
                                    argument, required, takes_floats});
  }
  nb::object made = Checked(
      PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
  auto* const method = reinterpret_cast<Method*>(made.ptr());
  method->call = CallMethod;
  method->shortcut = shortcut;
  return made;
}

}  // namespace

void BindShortcuts(nb::module_& module) {
  module.attr("Method") = MakeMethodType();
  module.def("shortcut", MakeShortcut, nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none(), nb::arg());
}

}  // namespace philox::python

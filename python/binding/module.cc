#include <nanobind/stl/string.h>

#include <exception>
#include <system_error>

#include "python/binding/array.h"
#include "python/binding/bindings.h"
#include "python/binding/call.h"

namespace philox::python {
namespace {

nb::tuple Describe(const char* name, nb::handle object) {
  const Array array(name, object, Access::kInspect);
  return nb::make_tuple(ToTuple(array.view.shape), NameOf(array.dtype).data(),
                        DeviceName(array.device));
}

// OSError picks its subclass by the number, such as FileNotFoundError.
void TranslateSystemError(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::system_error& error) {
    const auto text = nb::steal(PyUnicode_DecodeFSDefault(error.what()));
    PyErr_SetObject(PyExc_OSError,
                    nb::make_tuple(error.code().value(), text).ptr());
  }
}

void Bind(nb::module_& module) {
  ImportNumPy();
  nb::register_exception_translator(TranslateSystemError);
  module.attr("built_with_cuda") = cuda::IsBuiltIn();
  module.def("describe", Describe, nb::arg(), nb::arg().none());
  module.def("check", cuda::CheckTargets,
             nb::call_guard<nb::gil_scoped_release>());
  BindStubs(module);
  BindShortcuts(module);
  BindBitGenerator(module);
  BindStates(module);
  BindStateIo(module);
}

}  // namespace
}  // namespace philox::python

// NOLINTNEXTLINE: nanobind chooses the names and the signature.
NB_MODULE(_core, module) { philox::python::Bind(module); }

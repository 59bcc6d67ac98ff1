// The parts of philox._core. python/philox/_core.pyi lists what they define.

#ifndef PHILOX_PYTHON_BINDING_BINDINGS_H_
#define PHILOX_PYTHON_BINDING_BINDINGS_H_

#include <nanobind/nanobind.h>

namespace philox::python {

void BindStubs(nanobind::module_& module);
void BindShortcuts(nanobind::module_& module);
void BindBitGenerator(nanobind::module_& module);
void BindStates(nanobind::module_& module);
void BindStateIo(nanobind::module_& module);

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_BINDINGS_H_

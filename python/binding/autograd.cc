#include "python/binding/autograd.h"

#include <cstdint>

#include "python/binding/errors.h"

namespace philox::python {
namespace {

// What philox._frameworks.autograd_hooks returns. The GIL guards it.
struct Hooks {
  // The number of this thread's backward pass, or -1 outside one.
  int (*backward_pass)() = nullptr;
  nb::handle check_advance;  // Never released: it outlives the interpreter.
};

// PyTorch may be imported at any time. To look for it in every call would be
// slow, so this looks only when the number of imported modules has changed.
void LookForTorch(Hooks& hooks) {
  static PyObject* const modules =
      nb::handle(PyImport_GetModuleDict()).inc_ref().ptr();
  static Py_ssize_t searched = 0;
  const Py_ssize_t count = PyDict_Size(modules);
  if (count == searched) return;
  const nb::object found =
      nb::module_::import_("philox._frameworks").attr("autograd_hooks")();
  searched = count;
  if (found.is_none()) return;
  hooks.check_advance = nb::object(found[1]).release();
  hooks.backward_pass =  // NOLINTNEXTLINE(performance-no-int-to-ptr)
      reinterpret_cast<int (*)()>(nb::cast<uintptr_t>(found[0]));
}

}  // namespace

void CheckMayAdvance() {
  static Hooks hooks;
  if (hooks.backward_pass == nullptr) LookForTorch(hooks);
  if (hooks.backward_pass != nullptr && hooks.backward_pass() != -1) {
    hooks.check_advance();
  }
}

}  // namespace philox::python

// States as text and in checkpoint files.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "philox/state_io/checkpoint_file.h"
#include "python/binding/bindings.h"
#include "python/binding/errors.h"
#include "python/binding/words.h"

namespace philox::python {
namespace {

// Python only notes a signal, and runs its handler when asked. Ctrl-C's handler
// raises KeyboardInterrupt.
void RunSignalHandlers() {
  const nb::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

// An entry is a tuple of its name, its words as native bytes, and whether it
// is an array.
void Save(const std::filesystem::path& path, const nb::list& entries) {
  Checkpoint checkpoint;
  for (const nb::handle entry : entries) {
    const auto name = nb::cast<nb::bytes>(entry[0]);
    const auto words = nb::cast<nb::bytes>(entry[1]);
    std::vector<State> states(words.size() / sizeof(State));
    std::copy_n(words.c_str(), states.size() * sizeof(State),
                reinterpret_cast<char*>(states.data()));
    checkpoint.Set({name.c_str(), name.size()},
                   nb::cast<bool>(entry[2]) ? Checkpoint::Entry(states)
                                            : Checkpoint::Entry(states.at(0)));
  }
  const nb::gil_scoped_release release;
  SaveCheckpoint(path, checkpoint,
                 {/*on_wait=*/nullptr, /*check_interrupt=*/RunSignalHandlers});
}

nb::list Load(const std::filesystem::path& path) {
  const Checkpoint checkpoint = [&] {
    const nb::gil_scoped_release release;
    return LoadCheckpoint(path);
  }();
  nb::list entries;
  for (const auto& [name, entry] : checkpoint.entries()) {
    const auto* const array = std::get_if<std::vector<State>>(&entry);
    const auto words =
        array != nullptr
            ? nb::bytes(array->data(), array->size() * sizeof(State))
            : nb::bytes(&std::get<State>(entry), sizeof(State));
    entries.append(nb::make_tuple(nb::bytes(name.data(), name.size()), words,
                                  array != nullptr));
  }
  return entries;
}

}  // namespace

void BindStateIo(nb::module_& module) {
  module.def("save", Save);
  module.def("load", Load);
  module.def("to_text", [](const Words& words) {
    return ToText(philox::Load(words.data()));
  });
  module.def("from_text", [](std::string_view text) {
    return ToWords(StateFromText(text));
  });
}

}  // namespace philox::python

// One call of any distribution or op of the registry.

#ifndef PHILOX_PYTHON_BINDING_FILLS_H_
#define PHILOX_PYTHON_BINDING_FILLS_H_

#include <array>

#include "philox/kernels/registry/schema.h"
#include "python/binding/errors.h"
#include "python/binding/options.h"

namespace philox::python {

// A call's Python objects. Null keeps a default.
struct Given {
  nb::handle state;
  nb::handle size;
  std::array<nb::handle, kMaxArguments> arguments;
  GivenOptions options;
};

// Makes the output if there is none, fills it, and returns it. `usual` is the
// schema with the default dtype.
nb::object Fill(const Schema& usual, const Given& given);

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_FILLS_H_

// The keyword options that every fill takes; see philox.Options.

#ifndef PHILOX_PYTHON_BINDING_OPTIONS_H_
#define PHILOX_PYTHON_BINDING_OPTIONS_H_

#include "philox/kernels/cpu/options.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_input.h"
#include "python/binding/call.h"

namespace philox::python {

struct FillOptions {
  internal::StateInput state;
  bool state_on_host = true;
  Placement where;
  cpu::Options cpu;
};

// Borrows the state too, since the options say whether it is written.
// `options` is a dict, or null.
FillOptions ReadOptions(Call& call, nb::handle state, nb::handle options);

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_OPTIONS_H_

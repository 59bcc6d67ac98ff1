// The keyword options that every fill takes; see philox.Options.

#ifndef PHILOX_PYTHON_BINDING_OPTIONS_H_
#define PHILOX_PYTHON_BINDING_OPTIONS_H_

#include "philox/kernels/cpu/options.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_input.h"
#include "python/binding/call.h"

namespace philox::python {

// As they were given: null where one is absent or None.
struct GivenOptions {
  nb::handle out, dtype, advance, global_shape, origin, step, indices,
      positions, threads, on_invalid;

  // The member with this keyword. Refuses any other.
  nb::handle& operator[](nb::handle keyword);
};

struct FillOptions {
  StateInput state;
  Placement where;
  cpu::Options cpu;
};

// Borrows the state too, since the options say whether it is written.
FillOptions ReadOptions(Call& call, nb::handle state,
                        const GivenOptions& given);

// From one integer or a sequence of them. Null gives ().
Shape ToShape(const char* name, nb::handle value);

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_OPTIONS_H_

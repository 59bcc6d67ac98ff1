#ifndef PHILOX_PYTHON_BINDING_KEEP_ALIVE_H_
#define PHILOX_PYTHON_BINDING_KEEP_ALIVE_H_

#include "philox/kernels/target.h"
#include "python/binding/errors.h"

namespace philox::python {

// Releases `objects` once the target has run what is queued so far. A graph
// reads its arrays on every replay, so under capture they are kept for good.
void KeepUntilDone(nb::object objects, const Target& target);

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_KEEP_ALIVE_H_

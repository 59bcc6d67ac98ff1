// The functions through which numba, Cython and RandomState draw from a
// philox.BitGenerator. Each call takes one block, as a fill of one value does.
// So nothing is buffered, and the three words are the whole state.

#include <numpy/random/bitgen.h>

#include "python/binding/array.h"
#include "python/binding/bindings.h"
#include "python/binding/draw_next.h"

namespace philox::python {
namespace {

// The caller keeps `words` alive as long as the capsule.
void Connect(const nb::capsule& capsule, nb::handle words) {
  const Array array("state", words, Access::kWrite);
  *static_cast<bitgen_t*>(capsule.data("BitGenerator")) = {
      array.view.data, DrawNext<Bits<uint64_t>>, DrawNext<Bits<uint32_t>>,
      DrawNext<Uniform<double>>, DrawNext<Bits<uint64_t>>};
}

}  // namespace

void BindBitGenerator(nb::module_& module) { module.def("connect", Connect); }

}  // namespace philox::python

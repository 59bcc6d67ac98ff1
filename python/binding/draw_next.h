#ifndef PHILOX_PYTHON_BINDING_DRAW_NEXT_H_
#define PHILOX_PYTHON_BINDING_DRAW_NEXT_H_

#include <cstdint>

#include "philox/kernels/host_state.h"
#include "philox/philox.h"

namespace philox::python {

// What a fill of one value gives, from the three words of a state.
template <typename D>
typename D::Value DrawNext(void* words) {
  return ValueAt(D{}, cpu::Skip(HostState(static_cast<uint64_t*>(words)), 1),
                 0);
}

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_DRAW_NEXT_H_

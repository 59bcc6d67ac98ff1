#include "philox/kernels/placement.h"

#include "philox/kernels/refuse.h"

namespace philox {

void Positions::SetShape(const Shape& shape, const Strides& strides) {
  const bool row_major = strides.rank() == 0;
  if (shape.rank() < 1 || shape.rank() > 2 ||
      (!row_major && strides.rank() != shape.rank())) {
    Refuse("positions must have shape (rows) or (rows, steps), but has shape ",
           shape, " and strides ", strides);
  }
  size = shape[0];
  has_steps = shape.rank() == 2;
  if (has_steps) {
    steps = shape[1];
    step_stride = row_major ? 1 : strides[1];
  }
  stride = row_major ? static_cast<int64_t>(steps) : strides[0];
}

}  // namespace philox

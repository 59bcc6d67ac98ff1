#include "philox/kernels/view.h"

#include <cstdint>

#include "philox/kernels/refuse.h"

namespace philox {

uint64_t CheckedSize(const char* name, const Shape& shape) {
  uint64_t size = 1;
  bool overflows = false;
  bool empty = false;
  for (const uint64_t extent : shape) {
    if (extent > kMaxElements) {
      Refuse(name, " ", shape, " has a size that is negative or above 2^63");
    }
    empty |= extent == 0;
    overflows |= __builtin_mul_overflow(size, extent, &size);
  }
  if (empty) return 0;
  if (overflows || size > kMaxElements) {
    Refuse(name, " ", shape, " has more than 2^63 elements");
  }
  return size;
}

}  // namespace philox

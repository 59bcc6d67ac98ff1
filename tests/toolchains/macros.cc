// Must compile with no warning, with other libraries' macros on either side.

#ifdef OTHERS_FIRST
#include "tests/toolchains/others_macros.h"
#endif

#include "philox/philox.h"
#include "tests/toolchains/others_macros.h"

PHILOX_DEVICE_INLINE float Draw() {
  return philox::ValueAt(philox::Normal<float>{}, {}, 0);
}

float Use() { return Draw(); }

#include "python/binding/cuda.h"

namespace philox::python {

bool BuiltWithCuda() { return false; }

void RunOnCuda(const Request& /*request*/, const Target& target) {
  Refuse("state or out is on ", DeviceName(target.device),
         ", but philox was built without CUDA; install it again with nvcc on "
         "the PATH");
}

void KeepUntilStreamPasses(nb::object /*objects*/, const Target& /*target*/) {}

void CheckDevices(bool /*wait*/) {}

}  // namespace philox::python

// The memory of a Python array, borrowed for the length of a call.

#ifndef PHILOX_PYTHON_BINDING_ARRAY_H_
#define PHILOX_PYTHON_BINDING_ARRAY_H_

#include <cstdint>
#include <optional>
#include <string>

#include "philox/kernels/dtype.h"
#include "philox/kernels/registry/schema.h"
#include "philox/kernels/view.h"
#include "python/binding/errors.h"

namespace philox::python {

inline constexpr int kHost = -1;
// A stream as DLPack numbers it. CUDA's own handles agree, except for null.
inline constexpr uintptr_t kDefaultStream = 1;

enum class Access {
  kInspect,  // Only the shape, type and device will be used.
  kRead,
  kWrite,
};

struct Array {
  // Copies only a NumPy array that is to be read and that kernels cannot use as
  // it lies. A framework with no current stream is asked to make the array
  // ready on the stream `ready_on`.
  Array(const char* name, nb::handle object, Access access,
        uintptr_t ready_on = kDefaultStream);

  AnyView view;
  DType dtype = DType::kOther;
  int device = kHost;  // Or the number of a CUDA device.
  // On CUDA, the current stream of the array's framework, if it has one.
  std::optional<uintptr_t> stream;
  nb::object owner;    // Keeps the memory alive.
  nb::handle written;  // If set, takes a tuple of owners after a write.
  // If set, takes the state and whether it advances, before the op runs.
  nb::handle check_call;
};

// "cpu" or "cuda:0".
std::string DeviceName(int device);

// `value` as a Python number if it is one on the host, and else as an array
// that `argument` takes. It copies only if the type differs.
nb::object Convert(const Argument& argument, nb::handle value);

// For any framework's dtype, or its name.
DType ToDType(nb::handle dtype);

// What the framework of `like` makes floats of by default.
DType DefaultFloat(nb::handle like);

// A new array of the kind of `like`, and on its device.
nb::object EmptyLike(nb::handle like, const Shape& shape, DType dtype);

nb::tuple ToTuple(const Shape& shape);

// The module calls this first.
void ImportNumPy();

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_ARRAY_H_

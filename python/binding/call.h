// The arrays of one op, and the device and stream that they agree on.

#ifndef PHILOX_PYTHON_BINDING_CALL_H_
#define PHILOX_PYTHON_BINDING_CALL_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "philox/kernels/descriptor.h"
#include "philox/kernels/state_ref.h"
#include "python/binding/array.h"

namespace philox::python {

// Where an op runs.
struct Target {
  int device;
  uintptr_t stream;
};

struct States {
  internal::StateWords words;
  bool batch;
  int device;
};

class Call {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): that would zero the arrays.
  Call() {}

  // The first array decides the device and the stream.
  const Array& Borrow(const char* name, nb::handle object, Access access);
  // Also refuses an array that is not on the op's device.
  const Array& BorrowHere(const char* name, nb::handle object, Access access);

  // Three words, rows of three, or a tuple of a counter and a key. One state
  // may be on the host when the op is not. The first states borrowed are those
  // that the op draws from.
  States BorrowStates(const char* name, nb::handle object, Access access);
  // Refuses rows.
  internal::StateWords BorrowState(const char* name, nb::handle object,
                                   Access access);

  // What torch.set_num_threads allows, if that is fewer than the default; else
  // 0.
  int TorchThreadLimit() const;

  // Calls `op(target)` without the GIL. Frameworks may refuse the call before,
  // and are told after what it wrote.
  template <typename Op>
  void Run(const Op& op) const {
    CheckWithFrameworks();
    {
      const nb::gil_scoped_release release;
      op(target_);
    }
    if (needs_keeping_) KeepUntilRun();
    ReportWrites();
  }

 private:
  // A framework with no current stream, such as JAX, may reuse a device array's
  // memory as soon as it is released, whatever work is still queued.
  void KeepUntilRun() const;
  void CheckWithFrameworks() const;
  void ReportWrites() const;
  void CheckHere(const char* name, int device) const;
  const Array& BorrowWords(const char* name, nb::handle object, Access access);

  // The output, a counter, a key, positions or indices, and the parameters.
  std::array<std::optional<Array>, 4 + kMaxParameters> arrays_;
  size_t count_ = 0;
  bool needs_keeping_ = false;
  const char* first_name_ = nullptr;
  nb::handle state_;  // The owner of the counter that the op draws from.
  bool advances_ = false;
  Target target_ = {kHost, kDefaultStream};
};

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_CALL_H_

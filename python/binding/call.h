// The arrays of one op, and the device and stream that they agree on.

#ifndef PHILOX_PYTHON_BINDING_CALL_H_
#define PHILOX_PYTHON_BINDING_CALL_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "philox/kernels/run.h"
#include "philox/kernels/state_ref.h"
#include "python/binding/array.h"

namespace philox::python {

struct States {
  StateWords words;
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

  // An array of one dimension, or of two if `most_rank` allows.
  Positions BorrowIntegers(const char* name, nb::handle object,
                           int most_rank = 1);

  // Three words, rows of three, or a tuple of a counter and a key. One state
  // may be on the host when the op is not. The first states borrowed are those
  // that the op draws from.
  States BorrowStates(const char* name, nb::handle object, Access access);
  // Refuses rows.
  StateWords BorrowState(const char* name, nb::handle object, Access access);

  // Calls `op(target)` without the GIL. Frameworks may refuse the call before,
  // and are told after what it wrote.
  template <typename Op>
  void Run(const Op& op, cpu::Options options = {}) const {
    CheckWithFrameworks();
    if (device_ == kHost) {
      if (options.threads == 0) options.threads = TorchThreadLimit();
      const nb::gil_scoped_release release;
      op(CpuTarget(options));
    } else {
      const auto target =
          cuda::MakeTarget(device_, {stream_, options.on_invalid});
      {
        const nb::gil_scoped_release release;
        op(*target);
      }
      if (needs_keeping_) KeepUntilRun(*target);
    }
    ReportWrites();
  }

 private:
  // What torch.set_num_threads allows, if that is fewer than the default; else
  // 0.
  int TorchThreadLimit() const;
  // A framework with no current stream, such as JAX, may reuse a device array's
  // memory as soon as it is released, whatever work is still queued.
  void KeepUntilRun(const Target& target) const;
  void CheckWithFrameworks() const;
  void ReportWrites() const;
  void CheckHere(const char* name, int device) const;
  const Array& BorrowWords(const char* name, nb::handle object, Access access);

  // The output, a counter, a key, positions or indices, a workspace, and the
  // arguments.
  std::array<std::optional<Array>, 5 + kMaxArrays> arrays_;
  size_t count_ = 0;
  bool needs_keeping_ = false;
  const char* first_name_ = nullptr;
  nb::handle state_;  // The owner of the counter that the op draws from.
  bool advances_ = false;
  int device_ = kHost;
  uintptr_t stream_ = kDefaultStream;
};

}  // namespace philox::python

#endif  // PHILOX_PYTHON_BINDING_CALL_H_

#include "python/binding/call.h"

#include <algorithm>
#include <utility>

#include "philox/kernels/cpu/options.h"
#include "python/binding/autograd.h"
#include "python/binding/keep_alive.h"

namespace philox::python {

const Array& Call::Borrow(const char* name, nb::handle object, Access access) {
  const Array& array =
      arrays_.at(count_).emplace(name, object, access, stream_);
  needs_keeping_ |= array.device != kHost && !array.stream;
  if (count_++ == 0) {
    first_name_ = name;
    device_ = array.device;
    stream_ = array.stream.value_or(kDefaultStream);
  } else if (array.device == device_ &&
             array.stream.value_or(stream_) != stream_) {
    // Work on two streams could read one state twice.
    Refuse(name, " and ", first_name_,
           " belong to frameworks whose current CUDA streams differ; make one "
           "stream current in both");
  }
  return array;
}

const Array& Call::BorrowHere(const char* name, nb::handle object,
                              Access access) {
  const Array& array = Borrow(name, object, access);
  CheckHere(name, array.device);
  return array;
}

Positions Call::BorrowIntegers(const char* name, nb::handle object,
                               int most_rank) {
  const Array& array = BorrowHere(name, object, Access::kRead);
  const AnyView& view = array.view;
  if (view.shape.rank() == 0 || view.shape.rank() > most_rank) {
    Refuse(name, " must have one dimension", most_rank == 2 ? " or two" : "",
           ", but has shape ", view.shape);
  }
  Positions integers;
  VisitDType(array.dtype, [&](auto zero) {
    using T = decltype(zero);
    if constexpr (std::is_integral_v<T> && sizeof(T) >= 4) {
      integers = {static_cast<const T*>(view.data), view.shape, view.strides};
    } else {
      RefuseType(name, " must hold integers of 32 or 64 bits, not ",
                 NameOf(array.dtype));
    }
  });
  return integers;
}

void Call::KeepUntilRun(const Target& target) const {
  nb::list owners;
  for (size_t i = 0; i < count_; ++i) {
    const Array& array = *arrays_[i];
    if (array.device != kHost && !array.stream) owners.append(array.owner);
  }
  KeepUntilDone(std::move(owners), target);
}

int Call::TorchThreadLimit() const {
  // No smaller op starts threads, and asking takes as long as a small fill.
  static constexpr uint64_t kLeastForThreads = 2048;
  const bool small = std::all_of(
      arrays_.begin(), arrays_.begin() + count_,
      [](const std::optional<Array>& array) {
        return CheckedSize("size", array->view.shape) < kLeastForThreads;
      });
  if (small) return 0;
  const nb::handle torch =
      PyDict_GetItemString(PyImport_GetModuleDict(), "torch");
  if (!torch.is_valid() || !nb::hasattr(torch, "get_num_threads")) return 0;
  static const int most = cpu::DefaultThreads();
  const int limit = nb::cast<int>(torch.attr("get_num_threads")());
  return limit < most ? limit : 0;
}

void Call::CheckWithFrameworks() const {
  if (advances_) CheckMayAdvance();
  for (size_t i = 0; i < count_; ++i) {
    if (const nb::handle check = arrays_[i]->check_call; check.is_valid()) {
      check(state_, advances_);
      return;
    }
  }
}

// An op writes at most an output and a state. If one framework has both, one
// call reports them, which takes half as long as two.
void Call::ReportWrites() const {
  const Array* waiting = nullptr;
  for (size_t i = 0; i < count_; ++i) {
    const Array& array = *arrays_[i];
    if (!array.written.is_valid()) continue;
    if (waiting == nullptr) {
      waiting = &array;
    } else if (waiting->written.is(array.written)) {
      array.written(nb::make_tuple(waiting->owner, array.owner));
      waiting = nullptr;
    } else {
      array.written(nb::make_tuple(array.owner));
    }
  }
  if (waiting != nullptr) waiting->written(nb::make_tuple(waiting->owner));
}

void Call::CheckHere(const char* name, int device) const {
  if (device != device_) {
    Refuse(name, " is on ", DeviceName(device), ", but ", first_name_,
           " is on ", DeviceName(device_));
  }
}

const Array& Call::BorrowWords(const char* name, nb::handle object,
                               Access access) {
  const Array& array = Borrow(name, object, access);
  if (array.dtype != DType::kInt64 && array.dtype != DType::kUint64) {
    RefuseType(name, " must hold int64 or uint64 words, not ",
               NameOf(array.dtype));
  }
  if (array.device != kHost || array.view.shape.rank() == 2) {
    CheckHere(name, array.device);
  }
  return array;
}

States Call::BorrowStates(const char* name, nb::handle object, Access access) {
  const bool pair = PyTuple_Check(object.ptr()) && nb::len(object) == 2;
  const Array& array =
      BorrowWords(name, pair ? nb::object(object[0]) : object, access);
  if (!state_.is_valid()) {
    state_ = array.owner;
    advances_ = access == Access::kWrite;
  }
  const AnyView& view = array.view;
  auto* const first = static_cast<uint64_t*>(view.data);
  const int rank = view.strides.rank();
  const int64_t apart =
      rank == 0 || first == nullptr ? 1 : view.strides[rank - 1];
  States states = {{first}, false, array.device};
  states.words.word_stride = apart;
  if (first != nullptr) states.words.key = first + 2 * apart;
  if (pair) {
    const Array& key = BorrowWords(name, object[1], Access::kRead);
    if (view.shape != Shape{2} || key.device != array.device ||
        (key.view.shape != Shape{} && key.view.shape != Shape{1})) {
      Refuse(name, " as a tuple must be a counter of two words and a key of ",
             "one, on one device, but has shapes ", view.shape, " and ",
             key.view.shape);
    }
    states.words.key = static_cast<uint64_t*>(key.view.data);
  } else if (view.shape.rank() == 2 && view.shape[1] == 3) {
    states.batch = true;
    states.words.count = view.shape[0];
    if (view.strides.rank() != 0) states.words.stride = view.strides[0];
  } else if (view.shape != Shape{3}) {
    Refuse(name, " must have shape (3,) or (n, 3), but has shape ", view.shape);
  }
  return states;
}

StateWords Call::BorrowState(const char* name, nb::handle object,
                             Access access) {
  const States states = BorrowStates(name, object, access);
  if (states.batch) {
    Refuse(name, " must be one state, but has ", states.words.count, " rows");
  }
  return states.words;
}

}  // namespace philox::python

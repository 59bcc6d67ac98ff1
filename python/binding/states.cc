// Seeds, and the ops on states. A function that makes a state on the host
// returns its three words; the others write into arrays that they are given.

#include <nanobind/stl/array.h>

#include <array>
#include <string_view>

#include "philox/compat/tensorflow.h"
#include "philox/entropy.h"
#include "python/binding/bindings.h"
#include "python/binding/call.h"
#include "python/binding/scalars.h"
#include "python/binding/words.h"

namespace philox::python {
namespace {

void SkipState(nb::handle state, uint64_t low, uint64_t high,
               nb::handle snapshot) {
  Call call;
  const StateWords words = call.BorrowState("state", state, Access::kWrite);
  StateWords copy;
  if (!snapshot.is_none()) {
    copy = call.BorrowState("snapshot", snapshot, Access::kWrite);
  }
  call.Run([&](const Target& target) {
    target.Skip(words, {low, high}, copy.counter == nullptr ? nullptr : &copy);
  });
}

// 0.1 names no stream, and a large float is one that has lost its last digits.
uint64_t ToStreamNumber(const char* name, nb::handle value) {
  if (PyFloat_Check(value.ptr())) {
    RefuseType(name, " must be an integer, str or bytes, but is ", Repr(value));
  }
  return ToInteger<uint64_t>(name, value);
}

void FoldInStates(nb::handle state, nb::handle data, bool data_is_array,
                  nb::handle child) {
  Call call;
  const StateWords from =
      call.BorrowStates("state", state, Access::kRead).words;
  const StateWords to = call.BorrowStates("child", child, Access::kWrite).words;
  ChildId id;
  if (data_is_array) {
    id = IndexSpan(call.BorrowIntegers("data", data));
  } else if (nb::bytes name; nb::try_cast(data, name)) {
    id = std::string_view(name.c_str(), name.size());
  } else {
    id = ToStreamNumber("data", data);
  }
  call.Run([&](const Target& target) { target.FoldIn(from, id, to); });
}

void SeedStates(nb::handle seeds, nb::handle states) {
  Call call;
  const IndexSpan numbers = call.BorrowIntegers("seed", seeds);
  const StateWords made =
      call.BorrowStates("states", states, Access::kRead).words;
  call.Run([&](const Target& target) { target.Seed(numbers, made); });
}

void SplitState(nb::handle state, nb::handle children) {
  Call call;
  const StateWords parent = call.BorrowState("state", state, Access::kWrite);
  const States made = call.BorrowStates("children", children, Access::kWrite);
  call.Run([&](const Target& target) { target.Split(parent, made.words); });
}

Words Seed(nb::handle value) {
  if (nb::bytes bytes; nb::try_cast(value, bytes)) {
    return ToWords(State::FromBytes(bytes.c_str(), bytes.size()));
  }
  return ToWords(State::FromSeed(ToStreamNumber("seed", value)));
}

Words TensorFlowSeed(nb::handle first, nb::handle second) {
  return ToWords(compat::tensorflow::FromSeedPair(
      ToInteger<int64_t>("seed", first), ToInteger<int64_t>("seed", second)));
}

}  // namespace

void BindStates(nb::module_& module) {
  const auto any = nb::arg().none();
  module.def("seed", Seed, any);
  module.def("entropy", [] { return ToWords(State::FromEntropy()); });
  module.def("tensorflow_seed", TensorFlowSeed, any, any);
  module.def("skip", SkipState, any, nb::arg(), nb::arg(), any);
  module.def("fold_in", FoldInStates, any, any, nb::arg(), any);
  module.def("seed_states", SeedStates, any, any);
  module.def("split", SplitState, any, any);
}

}  // namespace philox::python

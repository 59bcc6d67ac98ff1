// Seeds, and the ops on states. A function that makes a state on the host
// returns its three words; the others write into arrays that they are given.

#include <nanobind/stl/array.h>

#include <array>
#include <string_view>

#include "philox/children.h"
#include "philox/compat/tensorflow.h"
#include "philox/entropy.h"
#include "philox/kernels/host_state.h"
#include "python/binding/bindings.h"
#include "python/binding/call.h"
#include "python/binding/cuda.h"
#include "python/binding/scalars.h"
#include "python/binding/words.h"

namespace philox::python {
namespace {

HostState OnHost(const internal::StateWords& words) {
  HostState state = words.counter;
  state.words = words;
  return state;
}

void RunOnHost(const SkipRequest& skip) {
  const State before = cpu::Skip(OnHost(skip.state), skip.blocks);
  if (skip.snapshot) skip.snapshot->Store(before);
}

void RunOnHost(const FoldInRequest& fold) {
  internal::CheckStates("state", fold.parent);
  // Under the lock, since another thread may be advancing the parent.
  std::vector<State> unused;
  const State parent =
      internal::ClaimOnHost(internal::StateInput::Of(fold.parent, false), 0,
                            unused)
          .value;
  std::visit([&](auto data) { fold.child.Store(FoldIn(parent, data)); },
             fold.data);
}

void RunOnHost(const SplitRequest& split) {
  const internal::StateWords& children = split.children;
  cpu::Split(OnHost(split.parent),
             {children.counter, children.count, children.stride});
}

template <typename Kind>
void Run(const Call& call, const Kind& request) {
  call.Run([&](const Target& target) {
    target.device == kHost ? RunOnHost(request) : RunOnCuda(request, target);
  });
}

void SkipState(nb::handle state, uint64_t low, uint64_t high,
               nb::handle snapshot) {
  Call call;
  SkipRequest skip = {
      call.BorrowState("state", state, Access::kWrite), {low, high}, {}};
  if (!snapshot.is_none()) {
    skip.snapshot = call.BorrowState("snapshot", snapshot, Access::kWrite);
  }
  Run(call, skip);
}

// 0.1 names no stream, and a large float is one that has lost its last digits.
uint64_t ToStreamNumber(const char* name, nb::handle value) {
  if (PyFloat_Check(value.ptr())) {
    RefuseType(name, " must be an integer, str or bytes, but is ", Repr(value));
  }
  return ToInteger<uint64_t>(name, value);
}

void FoldInState(nb::handle state, nb::handle data, nb::handle child) {
  Call call;
  FoldInRequest fold = {call.BorrowState("state", state, Access::kRead),
                        {},
                        call.BorrowState("child", child, Access::kWrite)};
  if (nb::bytes name; nb::try_cast(data, name)) {
    fold.data = std::string_view(name.c_str(), name.size());
  } else {
    fold.data = ToStreamNumber("data", data);
  }
  Run(call, fold);
}

void SplitState(nb::handle state, nb::handle children) {
  Call call;
  Run(call, SplitRequest{
                call.BorrowState("state", state, Access::kWrite),
                call.BorrowStates("children", children, Access::kWrite).words});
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
  module.def("fold_in", FoldInState, any, any, any);
  module.def("split", SplitState, any, any);
}

}  // namespace philox::python

#include "python/binding/options.h"

#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

#include "python/binding/scalars.h"

namespace philox::python {
namespace {

uint64_t ToExtent(const char* name, nb::handle value) {
  if (int64_t small = 0;
      nb::try_cast(value, small, /*convert=*/false) && small < 0) {
    Refuse(name, " must be at least 0, but is ", small);
  }
  return ToInteger<uint64_t>(name, value);
}

OnInvalid ToOnInvalid(nb::handle value) {
  if (!value.is_valid() || nb::str("raise").equal(value)) {
    return OnInvalid::kError;
  }
  if (nb::str("mark").equal(value)) return OnInvalid::kMark;
  Refuse("on_invalid must be 'raise' or 'mark', but is ", Repr(value));
}

Placement ReadPlacement(Call& call, const GivenOptions& given) {
  const bool window = given.origin.is_valid() || given.step.is_valid();
  if (!given.global_shape.is_valid()) {
    if (window || given.indices.is_valid()) {
      Refuse("origin, step and indices need global_shape");
    }
    return {};
  }
  const Shape global = ToShape("global_shape", given.global_shape);
  if (!given.indices.is_valid()) {
    return Window{global, ToShape("origin", given.origin),
                  ToShape("step", given.step)};
  }
  if (window) Refuse("indices cannot be combined with origin or step");
  if (global.rank() == 0) Refuse("global_shape has no rows for indices");
  const Shape row = Shape::FromArray(global.begin() + 1, global.rank() - 1);
  return IndexList{call.BorrowIntegers("indices", given.indices), global[0],
                   CheckedSize("global_shape", row)};
}

}  // namespace

nb::handle& GivenOptions::operator[](nb::handle keyword) {
  using Given = GivenOptions;
  static constexpr std::pair<std::string_view, nb::handle Given::*> kKeys[] = {
      {"out", &Given::out},         {"dtype", &Given::dtype},
      {"advance", &Given::advance}, {"global_shape", &Given::global_shape},
      {"origin", &Given::origin},   {"step", &Given::step},
      {"indices", &Given::indices}, {"positions", &Given::positions},
      {"threads", &Given::threads}, {"on_invalid", &Given::on_invalid}};
  const auto name = nb::cast<std::string_view>(keyword);
  for (const auto& [key, member] : kKeys) {
    if (key == name) return this->*member;
  }
  RefuseType("unexpected keyword argument '", name, "'");
}

Shape ToShape(const char* name, nb::handle value) {
  if (!value.is_valid()) return {};
  // A tensor with no dimensions is one integer, though its type is a sequence.
  if (PySequence_Check(value.ptr()) == 0 || PyObject_Size(value.ptr()) < 0) {
    PyErr_Clear();
    return {ToExtent(name, value)};
  }
  const nb::tuple items(value);
  if (items.size() > kMaxRank) {
    Refuse(name, " may have ", kMaxRank, " dimensions, not ", items.size());
  }
  uint64_t sizes[kMaxRank];
  for (size_t d = 0; d < items.size(); ++d) {
    sizes[d] = ToExtent(name, items[d]);
  }
  return Shape::FromArray(sizes, items.size());
}

FillOptions ReadOptions(Call& call, nb::handle state,
                        const GivenOptions& given) {
  const bool has_positions = given.positions.is_valid();
  const bool advance = given.advance.is_valid()
                           ? ToBool("advance", given.advance)
                           : !has_positions;
  const States states = call.BorrowStates(
      "state", state, advance ? Access::kWrite : Access::kRead);
  if (has_positions && (advance || !states.batch)) {
    Refuse("positions needs states of shape (n, 3), and does not advance them");
  }
  if (states.batch && given.global_shape.is_valid()) {
    Refuse("global_shape needs one state, but state has ", states.words.count,
           " rows");
  }
  const Positions positions =
      has_positions
          ? call.BorrowIntegers("positions", given.positions, /*most_rank=*/2)
          : Positions{};
  return {
      (states.batch ? StateInput::OfBatch(states.words, advance, positions)
                    : StateInput::Of(states.words, advance))
          .OnDevice(states.device != kHost),
      ReadPlacement(call, given),
      {given.threads.is_valid() ? ToInteger<int>("threads", given.threads) : 0,
       std::nullopt, ToOnInvalid(given.on_invalid)}};
}

}  // namespace philox::python

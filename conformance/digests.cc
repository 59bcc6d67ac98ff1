#include "conformance/digests.h"

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

#include "conformance/hash.h"
#include "philox/children.h"
#include "philox/distributions/bits.h"
#include "philox/draw.h"
#include "philox/state_io/encoding.h"
#include "text/job.h"

namespace philox::conformance {
namespace {

// Several tiles and vectors of any width, with a ragged end.
constexpr uint64_t kValuesPerState = 4099;

std::vector<State> MakeStates(const FrozenCase& frozen, State& state) {
  const auto& [key, value] = *frozen.settings.begin();
  if (key == "name") return {FoldIn(state, value)};
  const uint64_t number = text::ParseCount(key, value);
  if (frozen.name == "fold_in") return {FoldIn(state, number)};
  if (frozen.name == "split") {
    std::vector<State> children(number);
    Split(state, children.data(), number);
    return children;
  }
  std::vector<uint8_t> bytes(number);
  for (uint64_t i = 0; i < number; ++i) {
    bytes[i] = ValueAt(Bits<uint8_t>{}, state, i);
  }
  return {State::FromBytes(bytes.data(), number)};
}

void AddState(const State& state, Hash& hash) {
  uint64_t words[3];
  Store(state, words);
  hash.Add(words, sizeof(words), kElementType<uint64_t>);
}

// Adds the values of each state, and the state that is left.
void AddFills(const FrozenCase& frozen, const Target& target, Hash& hash) {
  const Schema& schema = FindSchema(frozen.name, frozen.dtype);
  const text::Job job(schema, frozen.settings, target);
  uint64_t rows = (kValuesPerState - 1) / job.row_size() + 1;
  if (schema.shape.default_size != nullptr) {
    rows = std::min(rows, job.arguments().OutputShape()[0]);
  }
  std::vector<char> values(job.BytesOf(rows));
  const std::shared_ptr<void> out = target.Allocate(values.size());
  for (const State& state : Frozen().states) {
    const State left = job.Fill(state, {rows, 0, rows}, out.get());
    target.Copy(out.get(), values.size(), values.data());
    hash.Add(values.data(), values.size(), schema.value);
    AddState(left, hash);
  }
}

}  // namespace

const FrozenStream& Frozen() {
  static const FrozenStream frozen = [] {
    FrozenStream read;
    std::istringstream lines(kDigestsText);
    for (std::string first, rest; std::getline(lines >> first, rest);) {
      if (first == "state") {
        read.states.push_back(StateFromText(rest));
      } else if (first != "#") {
        read.cases.push_back({text::ParseLabel(rest), first, rest.substr(1)});
      }
    }
    return read;
  }();
  return frozen;
}

std::string ComputeDigest(const FrozenCase& frozen, const Target& target) {
  Hash hash;
  if (frozen.makes_states()) {
    for (State state : Frozen().states) {
      for (const State& made : MakeStates(frozen, state)) AddState(made, hash);
      AddState(state, hash);
    }
  } else {
    AddFills(frozen, target, hash);
  }
  return hash.Digest();
}

std::vector<std::string> FindMismatches(const Target& target) {
  std::vector<std::string> labels;
  for (const FrozenCase& frozen : Frozen().cases) {
    if (ComputeDigest(frozen, target) != frozen.digest) {
      labels.push_back(frozen.label);
    }
  }
  return labels;
}

}  // namespace philox::conformance

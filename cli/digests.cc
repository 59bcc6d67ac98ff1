#include "cli/digests.h"

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

#include "cli/hash.h"
#include "philox/children.h"
#include "philox/distributions/bits.h"
#include "philox/draw.h"
#include "philox/state_io/encoding.h"

namespace philox::cli {
namespace {

// Several tiles and vectors of any width, with a ragged end.
constexpr uint64_t kValuesPerState = 4099;

FrozenCase ReadCase(const std::string& digest, const std::string& label) {
  const auto [name, dtype, settings] = ParseLabel(label);
  FrozenCase read = {digest, label, name, dtype, settings, std::nullopt};
  if (name != "from_bytes" && name != "fold_in" && name != "split") {
    read.recipe = MakeRecipe(name, read.dtype, read.settings);
  }
  return read;
}

std::vector<State> MakeStates(const FrozenCase& frozen, State& state) {
  const auto& [key, text] = *frozen.settings.begin();
  if (key == "name") return {FoldIn(state, text)};
  const uint64_t number = ParseCount(key, text);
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

Rows RowsOf(const Recipe& recipe) {
  uint64_t count = (kValuesPerState - 1) / recipe.row_size + 1;
  if (const auto* permutation = std::get_if<AnyPermutation>(&recipe.op)) {
    count = std::min(count, permutation->n);
  }
  return {count, 0, count};
}

}  // namespace

const FrozenStream& Frozen() {
  static const FrozenStream frozen = [] {
    FrozenStream read;
    std::istringstream text(kDigestsText);
    for (std::string first, rest; std::getline(text >> first, rest);) {
      if (first == "state") {
        read.states.push_back(StateFromText(rest));
      } else if (first != "#") {
        read.cases.push_back(ReadCase(first, rest.substr(1)));
      }
    }
    return read;
  }();
  return frozen;
}

std::string ComputeDigest(const FrozenCase& frozen, Device& device) {
  Hash hash;
  for (State state : Frozen().states) {
    if (const auto& recipe = frozen.recipe) {
      const Rows rows = RowsOf(*recipe);
      const Device::Part part = device.Fill(*recipe, state, rows);
      hash.Add(part.values, rows.Bytes(*recipe), recipe->value);
      state = part.next;
    } else {
      for (const State& made : MakeStates(frozen, state)) AddState(made, hash);
    }
    AddState(state, hash);
  }
  return hash.Digest();
}

std::vector<std::string> FindMismatches(Device& device) {
  std::vector<std::string> labels;
  for (const FrozenCase& frozen : Frozen().cases) {
    if (ComputeDigest(frozen, device) != frozen.digest) {
      labels.push_back(frozen.label);
    }
  }
  return labels;
}

}  // namespace philox::cli

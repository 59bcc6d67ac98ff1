#include "philox/state_io/checkpoint.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

namespace philox {
namespace {

[[noreturn]] void RefuseName(std::string_view name, const std::string& why) {
  throw std::invalid_argument("'" + std::string(name) + "' " + why);
}

std::string FirstNames(const Checkpoint::Entries& entries) {
  constexpr size_t kMaxListed = 8;
  std::string names;
  size_t listed = 0;
  for (const auto& [name, entry] : entries) {
    if (listed == kMaxListed) {
      return names + " and " + std::to_string(entries.size() - listed) +
             " more";
    }
    names += (listed++ == 0 ? "'" : ", '") + name + "'";
  }
  return entries.empty() ? "nothing" : names;
}

}  // namespace

bool Checkpoint::IsValidName(std::string_view name) {
  return !name.empty() && name.size() <= kMaxNameSize &&
         std::none_of(name.begin(), name.end(),
                      [](unsigned char c) { return c < ' ' || c == 0x7F; });
}

Checkpoint::Checkpoint(
    std::initializer_list<std::pair<std::string, Entry>> entries) {
  for (const auto& [name, entry] : entries) {
    if (entries_.count(name) != 0) RefuseName(name, "is named twice");
    Set(name, entry);
  }
}

void Checkpoint::Set(std::string name, Entry entry) {
  if (!IsValidName(name)) {
    RefuseName(name.substr(0, 80), "is not a name: a name has 1 to " +
                                       std::to_string(kMaxNameSize) +
                                       " bytes, and no control characters");
  }
  // The hint makes loading, which goes in order, linear.
  entries_.insert_or_assign(entries_.end(), std::move(name), std::move(entry));
}

const Checkpoint::Entry& Checkpoint::at(std::string_view name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) {
    RefuseName(name,
               "is not in the checkpoint, which has " + FirstNames(entries_));
  }
  return found->second;
}

const State& Checkpoint::state(std::string_view name) const {
  const auto* state = std::get_if<State>(&at(name));
  if (state == nullptr) RefuseName(name, "is an array of states, not one");
  return *state;
}

const std::vector<State>& Checkpoint::array(std::string_view name) const {
  const auto* array = std::get_if<std::vector<State>>(&at(name));
  if (array == nullptr) RefuseName(name, "is one state, not an array");
  return *array;
}

}  // namespace philox

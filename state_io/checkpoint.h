// Named states and arrays of states: what a checkpoint file holds.
//
//   philox::Checkpoint checkpoint = {{"dropout", state}, {"workers", states}};
//   philox::State dropout = checkpoint.state("dropout");

#ifndef PHILOX_STATE_IO_CHECKPOINT_H_
#define PHILOX_STATE_IO_CHECKPOINT_H_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "philox/state.h"

namespace philox {

class Checkpoint {
 public:
  using Entry = std::variant<State, std::vector<State>>;
  using Entries = std::map<std::string, Entry, std::less<>>;

  static constexpr size_t kMaxNameSize = 1024;

  // A name has 1 to kMaxNameSize bytes, and no ASCII control character.
  static bool IsValidName(std::string_view name);

  Checkpoint() = default;
  // Throws std::invalid_argument if a name is given twice.
  // NOLINTNEXTLINE(google-explicit-constructor): a list of entries is one.
  Checkpoint(std::initializer_list<std::pair<std::string, Entry>> entries);

  // Adds or replaces an entry. Throws std::invalid_argument for a bad name.
  void Set(std::string name, Entry entry);

  // These throw std::invalid_argument if `name` is missing or is the other
  // kind of entry.
  const Entry& at(std::string_view name) const;
  const State& state(std::string_view name) const;
  const std::vector<State>& array(std::string_view name) const;
  State& state(std::string_view name) {
    return const_cast<State&>(std::as_const(*this).state(name));
  }
  std::vector<State>& array(std::string_view name) {
    return const_cast<std::vector<State>&>(std::as_const(*this).array(name));
  }

  // In the byte order of their names.
  const Entries& entries() const { return entries_; }

  friend bool operator==(const Checkpoint& a, const Checkpoint& b) {
    return a.entries_ == b.entries_;
  }
  friend bool operator!=(const Checkpoint& a, const Checkpoint& b) {
    return !(a == b);
  }

 private:
  Entries entries_;
};

}  // namespace philox

#endif  // PHILOX_STATE_IO_CHECKPOINT_H_

// References to states in the caller's memory. The type says where the memory
// is, since a pointer cannot.

#ifndef PHILOX_KERNELS_STATE_REF_H_
#define PHILOX_KERNELS_STATE_REF_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

#include "philox/state.h"

namespace philox {

// Where one state or several are. State i + 1 is `stride` words after state i.
struct StateWords {
  uint64_t* counter = nullptr;
  uint64_t* key = nullptr;
  uint64_t count = 1;
  int64_t stride = 3;
  int64_t word_stride = 1;  // From a counter's low word to its high one.

  PHILOX_DEVICE_INLINE uint64_t* counter_high() const {
    return counter + word_stride;
  }
  // Whether the key follows the counter as its third word would.
  bool IsOneArray() const { return key == counter + 2 * word_stride; }

  PHILOX_DEVICE_INLINE State Load(uint64_t i = 0) const {
    return {{Read(counter, i), Read(counter_high(), i)}, Read(key, i)};
  }
  PHILOX_DEVICE_INLINE void StoreCounter(const State& state,
                                         uint64_t i = 0) const {
    Write(counter, i, state.counter.low);
    Write(counter_high(), i, state.counter.high);
  }
  PHILOX_DEVICE_INLINE void Store(const State& state, uint64_t i = 0) const {
    StoreCounter(state, i);
    Write(key, i, state.key);
  }
  // Returns the state as it was.
  PHILOX_DEVICE_INLINE State Advance(Uint128 blocks, uint64_t i = 0) const {
    const State before = Load(i);
    StoreCounter(Skip(before, blocks), i);
    return before;
  }

 private:
  // The caller's words may be long long where uint64_t is long.
  using AnyWord __attribute__((may_alias)) = uint64_t;

  PHILOX_DEVICE_INLINE uint64_t Read(const AnyWord* first, uint64_t i) const {
    return first[static_cast<int64_t>(i) * stride];
  }
  PHILOX_DEVICE_INLINE void Write(AnyWord* first, uint64_t i,
                                  uint64_t word) const {
    first[static_cast<int64_t>(i) * stride] = word;
  }
};

namespace internal {

template <typename Word, bool kWritable>
using EnableIfStateWord =
    std::enable_if_t<std::is_integral_v<Word> && sizeof(Word) == 8 &&
                     !(kWritable && std::is_const_v<Word>)>;

template <typename Word>
uint64_t* AsWords(Word* words) {
  return reinterpret_cast<uint64_t*>(
      const_cast<std::remove_const_t<Word>*>(words));
}

template <typename Word>
StateWords Packed(Word* words, uint64_t count, int64_t stride) {
  return {AsWords(words), words == nullptr ? nullptr : AsWords(words) + 2,
          count, stride};
}

static_assert(sizeof(State) == 3 * sizeof(uint64_t));

// One state: three words, or a counter of two words and a key of one.
template <typename Memory, bool kWritable>
struct StateRef {
  StateWords words;

  template <typename Word, typename = EnableIfStateWord<Word, kWritable>>
  explicit StateRef(Word* state) : words(Packed(state, 1, 3)) {}

  template <typename CounterWord, typename KeyWord,
            typename = EnableIfStateWord<CounterWord, kWritable>,
            typename = EnableIfStateWord<KeyWord, false>>
  StateRef(CounterWord* counter, KeyWord* key)
      : words{AsWords(counter), AsWords(key)} {}

  explicit StateRef(const StateWords& state) : words(state) {}

  template <bool kOther, typename = std::enable_if_t<kOther && !kWritable>>
  // NOLINTNEXTLINE(google-explicit-constructor): only adds const.
  StateRef(const StateRef<Memory, kOther>& other) : words(other.words) {}
};

// `count` states of three words each, `stride` words apart.
template <typename Memory, bool kWritable>
struct StatesRef {
  StateWords words;

  template <typename Word, typename = EnableIfStateWord<Word, kWritable>>
  StatesRef(Word* states, uint64_t count, int64_t stride = 3)
      : words(Packed(states, count, stride)) {}

  StatesRef(std::conditional_t<kWritable, State, const State>* states,
            uint64_t count)
      : words(Packed(reinterpret_cast<const uint64_t*>(states), count, 3)) {}

  explicit StatesRef(const StateWords& states) : words(states) {}

  template <bool kOther, typename = std::enable_if_t<kOther && !kWritable>>
  // NOLINTNEXTLINE(google-explicit-constructor): only adds const.
  StatesRef(const StatesRef<Memory, kOther>& other) : words(other.words) {}
};

struct HostMemory;

// Refuses null and misaligned pointers, and words that overlap each other.
// States that are only read may share their words, as a broadcast's do.
void CheckStates(const char* name, const StateWords& states,
                 bool written = true);

}  // namespace internal

// A state in host memory: `words`, `{counter, key}` or a State variable.
struct HostState : internal::StateRef<internal::HostMemory, true> {
  using StateRef::StateRef;

  // NOLINTBEGIN(google-explicit-constructor): the host is the default place.
  template <typename Word, typename = internal::EnableIfStateWord<Word, true>>
  HostState(Word* state) : StateRef(state) {}
  HostState(State& state) : StateRef(reinterpret_cast<uint64_t*>(&state)) {}
  // NOLINTEND(google-explicit-constructor)
};

// States in host memory: `{words, count}` or `{states, count}`.
using HostStates = internal::StatesRef<internal::HostMemory, true>;
using ConstHostStates = internal::StatesRef<internal::HostMemory, false>;

}  // namespace philox

#endif  // PHILOX_KERNELS_STATE_REF_H_

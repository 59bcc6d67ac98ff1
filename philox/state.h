// The 24-byte state, and how it is kept in a caller's own memory.
//
//   uint64_t words[3];
//   philox::Store(philox::State::FromSeed(42), words);
//   philox::Block block = philox::BlockAt(philox::Load(words), 1000);

#ifndef PHILOX_STATE_H_
#define PHILOX_STATE_H_

#include "philox/block.h"
#include "philox/portability.h"

namespace philox {

namespace internal {

// Only integers name a stream: as floats, 0.41 and 0.44 would both name stream
// 0. An enumerator counts as one, and so does a class that converts to one.
template <typename T>
using EnableIfInteger =
    EnableIf<sizeof(decltype(Instance<const T>() % 1)) <= sizeof(uint64_t)>;

// A parameter that takes only such an integer.
struct StreamNumber {
  uint64_t value;

  template <typename Integer, typename = EnableIfInteger<Integer>>
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for an integer.
  PHILOX_FORCE_INLINE constexpr StreamNumber(const Integer& number)
      : value(static_cast<uint64_t>(number)) {}
};

}  // namespace internal

// A count of blocks, or a counter. Sums wrap at 2^128, so a negative count
// moves a counter back.
struct Uint128 {
  uint64_t low = 0;
  uint64_t high = 0;

  constexpr Uint128() = default;
  PHILOX_FORCE_INLINE constexpr Uint128(uint64_t low_half, uint64_t high_half)
      : low(low_half), high(high_half) {}
  // NOLINTBEGIN(google-explicit-constructor): widening loses nothing.
  PHILOX_FORCE_INLINE constexpr Uint128(uint64_t count) : low(count) {}
  template <typename Signed,
            typename = internal::EnableIf<static_cast<Signed>(-1) % 2 == -1>>
  PHILOX_FORCE_INLINE constexpr Uint128(Signed count)
      : low(static_cast<uint64_t>(count)), high(count < 0 ? ~uint64_t{0} : 0) {}
  // NOLINTEND(google-explicit-constructor)

  PHILOX_FORCE_INLINE friend constexpr Uint128 operator+(Uint128 a, Uint128 b) {
    const uint64_t sum = a.low + b.low;
    return {sum, a.high + b.high + (sum < a.low ? 1 : 0)};
  }
  PHILOX_FORCE_INLINE friend constexpr bool operator==(Uint128 a, Uint128 b) {
    return a.low == b.low && a.high == b.high;
  }
  PHILOX_FORCE_INLINE friend constexpr bool operator!=(Uint128 a, Uint128 b) {
    return !(a == b);
  }
};

namespace internal {

PHILOX_FORCE_INLINE constexpr Block ToBlock(Uint128 x) {
  return {Low(x.low), High(x.low), Low(x.high), High(x.high)};
}
PHILOX_FORCE_INLINE constexpr Uint128 ToUint128(const Block& block) {
  return {Join(block[0], block[1]), Join(block[2], block[3])};
}

// Davies-Meyer over Philox: each 8 bytes are a key that encrypts the running
// value. The length goes in last, so padding zeros differ from real ones.
PHILOX_DEVICE_INLINE constexpr Uint128 Hash(const char* bytes, size_t size) {
  Block hash = {0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344};  // Pi.
  for (size_t start = 0; start < size + 8; start += 8) {
    uint64_t key = start < size ? 0 : size;
    for (size_t i = start; i < start + 8 && i < size; ++i) {
      key |= uint64_t{static_cast<uint8_t>(bytes[i])} << 8 * (i - start);
    }
    const Block mixed = Philox4x32(hash, key);
    for (int i = 0; i < 4; ++i) hash[i] ^= mixed[i];
  }
  return ToUint128(hash);
}

template <typename Word>
inline constexpr bool kIsStateWord = sizeof(Word) == 8 &&
                                     static_cast<Word>(1) / 2 == 0;

}  // namespace internal

struct State {
  Uint128 counter;
  uint64_t key = 0;

  // Key `seed`, counter 0.
  PHILOX_DEVICE_INLINE static constexpr State FromSeed(
      internal::StreamNumber seed) {
    return {0, seed.value};
  }

  // Hashes `size` bytes to the key and the counter's high word.
  PHILOX_DEVICE_INLINE static State FromBytes(const void* bytes, size_t size) {
    const Uint128 hash = internal::Hash(static_cast<const char*>(bytes), size);
    return {{0, hash.high}, hash.low};
  }

#ifndef __CUDACC_RTC__
  // Takes the key and the counter's high word from the operating system. For
  // the host only, and defined in philox/entropy.h.
  static inline State FromEntropy();
#endif

  PHILOX_DEVICE_INLINE friend constexpr bool operator==(const State& a,
                                                        const State& b) {
    return a.counter == b.counter && a.key == b.key;
  }
  PHILOX_DEVICE_INLINE friend constexpr bool operator!=(const State& a,
                                                        const State& b) {
    return !(a == b);
  }
};

// `state` moved on by `blocks` blocks.
[[nodiscard]] PHILOX_FORCE_INLINE constexpr State Skip(const State& state,
                                                       Uint128 blocks) {
  return {state.counter + blocks, state.key};
}

// `state` moved on by n * 2^64 blocks.
[[nodiscard]] PHILOX_FORCE_INLINE constexpr State Subsequence(
    const State& state, internal::StreamNumber n) {
  return Skip(state, {0, n.value});
}

// Block `j` of `state`.
PHILOX_FORCE_INLINE constexpr Block BlockAt(const State& state, uint64_t j) {
  return Philox4x32(internal::ToBlock(state.counter + j), state.key);
}

// Reads a state from two counter words (low, high) and one key word. Words
// are 64-bit integers, signed or unsigned.
template <typename CounterWord, typename KeyWord>
PHILOX_FORCE_INLINE constexpr State Load(const CounterWord* counter,
                                         const KeyWord* key) {
  static_assert(
      internal::kIsStateWord<CounterWord> && internal::kIsStateWord<KeyWord>,
      "A state is kept in 64-bit integers.");
  return {
      {static_cast<uint64_t>(counter[0]), static_cast<uint64_t>(counter[1])},
      static_cast<uint64_t>(*key)};
}

// Reads a state from three words: counter low, counter high, key.
template <typename Word>
PHILOX_FORCE_INLINE constexpr State Load(const Word* words) {
  return Load(words, words + 2);
}

template <typename Word>
PHILOX_FORCE_INLINE constexpr void StoreCounter(const State& state,
                                                Word* counter) {
  static_assert(internal::kIsStateWord<Word>,
                "A state is kept in 64-bit integers.");
  counter[0] = static_cast<Word>(state.counter.low);
  counter[1] = static_cast<Word>(state.counter.high);
}

template <typename CounterWord, typename KeyWord>
PHILOX_FORCE_INLINE constexpr void Store(const State& state,
                                         CounterWord* counter, KeyWord* key) {
  static_assert(internal::kIsStateWord<KeyWord>,
                "A state is kept in 64-bit integers.");
  StoreCounter(state, counter);
  *key = static_cast<KeyWord>(state.key);
}

template <typename Word>
PHILOX_FORCE_INLINE constexpr void Store(const State& state, Word* words) {
  Store(state, words, words + 2);
}

}  // namespace philox

#endif  // PHILOX_STATE_H_

// A state's raw words, one at a time, on the host or in a kernel.
//
//   philox::Engine engine(philox::FoldIn(state, thread_id));
//   double g = philox::Normal<double>{}(engine);
//   std::shuffle(deck.begin(), deck.end(), engine);
//
// The standard library's and Thrust's distributions accept an Engine, but
// only this library's give the same values on every platform.

#ifndef PHILOX_ENGINE_H_
#define PHILOX_ENGINE_H_

#include "philox/block.h"
#include "philox/portability.h"
#include "philox/state.h"

namespace philox {
namespace internal {

// <random> calls `Engine::max()` and Thrust reads `Engine::max`.
template <uint32_t kValue>
struct EngineBound {
  PHILOX_FORCE_INLINE constexpr uint32_t operator()() const { return kValue; }
  // NOLINTNEXTLINE(google-explicit-constructor)
  PHILOX_FORCE_INLINE constexpr operator uint32_t() const { return kValue; }
};

}  // namespace internal

// Satisfies UniformRandomBitGenerator.
class Engine {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard's names.
  using result_type = uint32_t;
  static constexpr internal::EngineBound<0> min{};
  static constexpr internal::EngineBound<0xFFFFFFFF> max{};
  // NOLINTEND(readability-identifier-naming)

  // Starts `offset` words into `state`. Engine(e.state(), e.offset()) resumes
  // `e`, in the middle of a block too.
  PHILOX_FORCE_INLINE constexpr explicit Engine(const State& state,
                                                uint64_t offset = 0)
      : state_(state) {
    discard(offset);
  }

  // For a seed below 2^32, the words of C++26's std::philox4x32(seed).
  PHILOX_FORCE_INLINE constexpr explicit Engine(internal::StreamNumber seed)
      : state_(State::FromSeed(seed)) {}

  PHILOX_FORCE_INLINE constexpr uint32_t operator()() {
    if (offset_ == 0) block_ = BlockAt(state_, 0);
    const uint32_t word = internal::Pick(block_, offset_);
    if (++offset_ == 4) {
      offset_ = 0;
      state_ = Skip(state_, 1);
    }
    return word;
  }

  // The next four words, whether or not they start a block.
  PHILOX_FORCE_INLINE constexpr Block NextBlock() {
    const State next = Skip(state_, 1);
    const Block fresh = BlockAt(offset_ == 0 ? state_ : next, 0);
    Block words = fresh;
    if (offset_ != 0) {
      const Array<uint32_t, 6> both = {block_[1], block_[2], block_[3],
                                       fresh[0],  fresh[1],  fresh[2]};
      PHILOX_UNROLL
      for (int i = 0; i < 4; ++i) {
        words[i] = internal::Pick<uint32_t, 3>(
            {both[i], both[i + 1], both[i + 2]}, offset_ - 1);
      }
    }
    state_ = next;
    block_ = fresh;
    return words;
  }

  // Skips `words` words in constant time.
  // NOLINTNEXTLINE(readability-identifier-naming): the standard's name.
  PHILOX_FORCE_INLINE constexpr void discard(uint64_t words) {
    const int spill = offset_ + static_cast<int>(words % 4);
    state_ = Skip(state_, words / 4 + spill / 4);
    offset_ = spill % 4;
    if (offset_ != 0) block_ = BlockAt(state_, 0);
  }

  // The next word is word offset() of block 0 of state().
  PHILOX_FORCE_INLINE constexpr const State& state() const { return state_; }
  PHILOX_FORCE_INLINE constexpr int offset() const { return offset_; }

  PHILOX_DEVICE_INLINE friend constexpr bool operator==(const Engine& a,
                                                        const Engine& b) {
    return a.state_ == b.state_ && a.offset_ == b.offset_;
  }
  PHILOX_DEVICE_INLINE friend constexpr bool operator!=(const Engine& a,
                                                        const Engine& b) {
    return !(a == b);
  }

 private:
  State state_;
  int offset_ = 0;
  Block block_ = {};  // Block 0 of state_, while offset_ is not 0.
};

}  // namespace philox

#endif  // PHILOX_ENGINE_H_

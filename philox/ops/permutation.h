// Any position of a random permutation, in constant time and memory.
//
//   uint64_t item = philox::PermutationAt(1'000'000'000'000, state, position);
//
// The first m positions are a sample of m without replacement.

#ifndef PHILOX_OPS_PERMUTATION_H_
#define PHILOX_OPS_PERMUTATION_H_

#include "philox/distributions/integers.h"
#include "philox/draw.h"
#include "philox/math/lanes.h"
#include "philox/state.h"

namespace philox {
namespace internal {

// Up to here n! fits in 64 bits, and every order is exactly as likely.
inline constexpr uint64_t kMaxUnranked = 20;

// A keyed bijection of [0, n): a Feistel network on rows x 2^bits, which is
// less than a row larger than n, repeated until the result is below n.
//
// The halves are added, not XORed. That rotates rows of even length, so both
// parities are equally likely, where XOR only makes even permutations.
struct Shuffle {
  uint64_t n;
  uint64_t rows;
  int bits;
  int double_rounds;

  PHILOX_FORCE_INLINE static Shuffle For(uint64_t n) {
    int width = 1;
    for (int step = 32; step != 0; step /= 2) {
      if ((n - 1) >> (width + step - 1) != 0) width += step;
    }
    const int bits = (width + 1) / 2;
    // Each double round shrinks the trace left in pairs of positions by about
    // 2^-bits. These take it to 2^-40.
    return {n, ((n - 1) >> bits) + 1, bits, bits >= 10 ? 4 : 39 / bits + 1};
  }

  // Two folded multiplies. Only the low 32 bits of anything matter.
  template <typename U>
  PHILOX_FORCE_INLINE static U Mix(U x, uint32_t key0, uint32_t key1) {
    const U p = MulLowHalves(x ^ key0, kMultiplier0);
    const U q = MulLowHalves(p >> 32 ^ p ^ key1, kMultiplier1);
    return q >> 32 ^ q;
  }

  template <typename U>
  PHILOX_FORCE_INLINE U Encrypt(Block key, U index) const {
    const uint64_t mask = (uint64_t{1} << bits) - 1;
    U row = index >> bits;
    U column = index & mask;
    for (int round = 0; round < double_rounds; ++round) {
      column = (column + Mix(row, key[0], key[1])) & mask;
      row = row + (MulLowHalves(Mix(column, key[2], key[3]), rows) >> 32);
      row = Select(row < rows, row, row - rows);
      key = {key[0] + kKeyStep0, key[1] + kKeyStep1, key[2] + kKeyStep1,
             key[3] + kKeyStep0};
    }
    return row << bits | column;
  }

  // Every lane of `index` is below n.
  template <typename U>
  PHILOX_FORCE_INLINE U At(const Block& key, U index) const {
    typename U::Mask pending = true;
    do {
      index = Select(pending, Encrypt(key, index), index);
      pending = index >= n;
    } while (U::Any(pending));
    return index;
  }

  // Calls `swap(a, b)` for the Fisher-Yates swaps that a rank's digits name.
  template <typename Swap>
  PHILOX_FORCE_INLINE void ForEachSwap(const State& state,
                                       const Swap& swap) const {
    uint64_t orders = 1;
    for (uint64_t m = 2; m <= n; ++m) orders *= m;
    uint64_t rank = ValueAt(Integers<uint64_t>{0, orders}, state, 0);
    for (uint64_t last = 1; last < n; rank /= ++last) {
      swap(last, rank % (last + 1));
    }
  }

  // Follows `index` through them.
  PHILOX_FORCE_INLINE uint64_t Unranked(const State& state,
                                        uint64_t index) const {
    ForEachSwap(state, [&](uint64_t a, uint64_t b) {
      index = index == a ? b : index == b ? a : index;
    });
    return index;
  }

  PHILOX_FORCE_INLINE uint64_t At(const State& state, const Block& first_block,
                                  uint64_t index) const {
    return n <= kMaxUnranked
               ? Unranked(state, index)
               : At(first_block, math::Exact<uint64_t>(index)).raw;
  }
};

}  // namespace internal

// Position `index` of the permutation of [0, n) that `state` names. Only block
// 0 is read. Needs index < n <= 2^63, and otherwise gives InvalidValue().
PHILOX_DEVICE_INLINE uint64_t PermutationAt(uint64_t n, const State& state,
                                            uint64_t index) {
  if (index >= n || n > uint64_t{1} << 63) return InvalidValue<uint64_t>();
  return internal::Shuffle::For(n).At(state, BlockAt(state, 0), index);
}

}  // namespace philox

#endif  // PHILOX_OPS_PERMUTATION_H_

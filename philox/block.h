// The Philox4x32 block function of Salmon, Moraes, Dror and Shaw, "Parallel
// random numbers: as easy as 1, 2, 3" (SC 2011).
//
//   constexpr philox::Block words = philox::Philox4x32({0, 0, 0, 0}, 0);
//   static_assert(words[0] == 0x6627e8d5);

#ifndef PHILOX_BLOCK_H_
#define PHILOX_BLOCK_H_

#include "philox/portability.h"

namespace philox {

// Four 32-bit words, least significant first.
using Block = Array<uint32_t, 4>;

namespace internal {

inline constexpr uint32_t kMultiplier0 = 0xD2511F53;
inline constexpr uint32_t kMultiplier1 = 0xCD9E8D57;
inline constexpr uint32_t kKeyStep0 = 0x9E3779B9;
inline constexpr uint32_t kKeyStep1 = 0xBB67AE85;

PHILOX_FORCE_INLINE constexpr uint32_t Low(uint64_t x) {
  return static_cast<uint32_t>(x);
}
PHILOX_FORCE_INLINE constexpr uint32_t High(uint64_t x) {
  return static_cast<uint32_t>(x >> 32);
}
PHILOX_FORCE_INLINE constexpr uint64_t Join(uint32_t low, uint32_t high) {
  return uint64_t{high} << 32 | low;
}

template <typename Word>
struct Product {
  Word low;
  Word high;
};

#ifdef __CUDA_ARCH__
// Given the C++ expression, nvcc spends a second instruction on each product.
__device__ __forceinline__ Product<uint32_t> MulWideOnDevice(uint32_t a,
                                                             uint32_t b) {
  Product<uint32_t> product;
  asm("{.reg .b64 p; mul.wide.u32 p, %2, %3; mov.b64 {%0, %1}, p;}"
      : "=r"(product.low), "=r"(product.high)
      : "r"(a), "r"(b));
  return product;
}
#endif

PHILOX_FORCE_INLINE constexpr Product<uint32_t> MulWide(uint32_t a,
                                                        uint32_t b) {
#ifdef __CUDA_ARCH__
  if (!__builtin_is_constant_evaluated()) return MulWideOnDevice(a, b);
#endif
  const uint64_t product = uint64_t{a} * b;
  return {Low(product), High(product)};
}

PHILOX_FORCE_INLINE constexpr uint32_t Xor3(uint32_t a, uint32_t b,
                                            uint32_t c) {
  return a ^ b ^ c;
}

// Over any `Word` that has MulWide, Xor3 and +: one word, or a vector of them.
template <typename Word, typename Key>
PHILOX_FORCE_INLINE constexpr void Round(Array<Word, 4>& x, Key key0,
                                         Key key1) {
  const auto p = MulWide(x[0], kMultiplier0);
  const auto q = MulWide(x[2], kMultiplier1);
  x[0] = Xor3(q.high, x[1], key0);
  x[1] = q.low;
  x[2] = Xor3(p.high, x[3], key1);
  x[3] = p.low;
}

}  // namespace internal

// A bijection of `counter` for each `key`. The key's first word is its low
// half. Every stream in this library uses 10 rounds.
template <int kRounds = 10>
PHILOX_FORCE_INLINE constexpr Block Philox4x32(Block counter, uint64_t key) {
  static_assert(kRounds > 0);
  PHILOX_UNROLL
  for (uint32_t round = 0; round < kRounds; ++round) {
    internal::Round(counter, internal::Low(key) + round * internal::kKeyStep0,
                    internal::High(key) + round * internal::kKeyStep1);
  }
  return counter;
}

// Retry block `t` of `block`, which was made under `key`: more bits for the
// elements of `block`. Negative `t` are the domains of child streams.
PHILOX_FORCE_INLINE constexpr Block RetryBlock(const Block& block, uint64_t key,
                                               int64_t t) {
  return Philox4x32(block, key + static_cast<uint64_t>(t));
}

// The word of `slot`, in a block whose slots are Words, low part first.
template <typename Word>
PHILOX_FORCE_INLINE constexpr Word SlotOf(const Block& block, int slot) {
  if constexpr (sizeof(Word) == 8) {
    return slot == 0 ? internal::Join(block[0], block[1])
                     : internal::Join(block[2], block[3]);
  } else {
    const unsigned bit = static_cast<unsigned>(slot) * 8 * sizeof(Word);
    return static_cast<Word>(internal::Pick(block, bit / 32) >> bit % 32);
  }
}

}  // namespace philox

#endif  // PHILOX_BLOCK_H_

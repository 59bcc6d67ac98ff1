// Lets a test choose the block that a state gives.

#ifndef PHILOX_TESTS_SUPPORT_BLOCKS_H_
#define PHILOX_TESTS_SUPPORT_BLOCKS_H_

#include <cstdint>
#include <ostream>

#include "philox/block.h"
#include "philox/state.h"

namespace philox {

inline std::ostream& operator<<(std::ostream& out, const State& state) {
  return out << std::hex << "{counter " << state.counter.high << ":"
             << state.counter.low << ", key " << state.key << "}" << std::dec;
}

namespace test {

// 1 / odd modulo 2^32. Each Newton step doubles the number of right bits.
constexpr uint32_t Inverse(uint32_t odd) {
  uint32_t x = odd;
  for (int i = 0; i < 4; ++i) x *= 2 - odd * x;
  return x;
}

// The state whose block 0 is `x`: Philox run backwards.
constexpr State StateGiving(Block x, uint64_t key = 0) {
  namespace p = internal;
  for (uint32_t round = 10; round-- > 0;) {
    const uint32_t a = x[3] * Inverse(p::kMultiplier0);
    const uint32_t c = x[1] * Inverse(p::kMultiplier1);
    const uint32_t key0 = p::Low(key) + round * p::kKeyStep0;
    const uint32_t key1 = p::High(key) + round * p::kKeyStep1;
    x = {a, x[0] ^ p::MulWide(c, p::kMultiplier1).high ^ key0, c,
         x[2] ^ p::MulWide(a, p::kMultiplier0).high ^ key1};
  }
  return {p::ToUint128(x), key};
}

inline constexpr State kAllZeros = StateGiving({0, 0, 0, 0});
inline constexpr State kAllOnes = StateGiving({~0u, ~0u, ~0u, ~0u});

// Often close to a carry out of 32, 64 or 128 bits.
template <typename Random>
State RandomState(Random& random) {
  State state = {{random(), random()}, random()};
  const uint64_t near_top = ~(random() % 3000);
  switch (random() % 6) {
    case 0:
      state.counter.low = state.counter.low << 32 | internal::Low(near_top);
      break;
    case 1:
      state.counter.low = near_top;
      break;
    case 2:
      state.counter = {near_top, ~uint64_t{0}};
      break;
    default:
      break;
  }
  return state;
}

}  // namespace test
}  // namespace philox

#endif  // PHILOX_TESTS_SUPPORT_BLOCKS_H_

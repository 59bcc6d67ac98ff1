// Distributions as a user would write them.

#ifndef PHILOX_TESTS_FILL_OWN_DISTRIBUTIONS_H_
#define PHILOX_TESTS_FILL_OWN_DISTRIBUTIONS_H_

#include "philox/philox.h"

namespace philox::test {

// A whole-block sampler, with an odd k and an odd value size.
struct Colors {
  struct Value {
    uint8_t red, green, blue;
  };

  PHILOX_DEVICE_INLINE Array<Value, 5> Values(const Source& source) const {
    const auto byte = [&](int i) { return SlotOf<uint8_t>(source.words, i); };
    Array<Value, 5> colors = {};
    for (int i = 0; i < 5; ++i) {
      colors[i] = {byte(3 * i), byte(3 * i + 1), byte(3 * i + 2)};
    }
    return colors;
  }
};

// A retrying sampler with a parameter: the larger of two words, below a limit.
struct LargerBelow {
  using Value = uint32_t;
  using Kind = Retrying<uint32_t, 2>;

  uint32_t limit = 0xC0000000;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("limit", limit, Limits<uint32_t>{1u << 31, ~0u, "at least 2^31"});
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 2>& w) const {
    const U larger = Select(w[0] < w[1], w[1], w[0]);
    return {larger, larger < limit};
  }
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_FILL_OWN_DISTRIBUTIONS_H_

#ifndef PHILOX_DISTRIBUTIONS_INTEGERS_H_
#define PHILOX_DISTRIBUTIONS_INTEGERS_H_

#include "philox/distributions/integer_sampler.h"
#include "philox/draw.h"

namespace philox {

// Integers in [low, high), or [low, high] with `endpoint`, with no bias. Values
// depend on the range, and not on T, which has 8 to 64 bits.
template <typename T>
struct Integers {
  static_assert(static_cast<T>(2) / 4 == 0 && static_cast<T>(2) == 2,
                "Integers takes an integer type.");
  static constexpr const char* kName = "integers";
  static constexpr const char* kDoc =
      "Integers in [low, high), or [low, high] with `endpoint`.";
  static constexpr const char* kMethod = "Lemire's multiply, with rejection";
  static constexpr const char* kAccuracy = "no bias";
  using Value = Canonical<T>;
  // Wide enough for one past the largest T, where a type is.
  using Bound = internal::Conditional<sizeof(T) == 8, Value, int64_t>;

  Bound low = 0;
  Bound high = 2;
  bool endpoint = false;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("low", low, NoLimits());
    visit("high", high, NoLimits());
    visit("endpoint", endpoint, NoLimits());
  }
  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    const auto open = read(endpoint) == 0;
    require(read(low) < read(high) || !open, "low must be below high");
    require(read(low) <= read(high), "low must be at most high");
    if constexpr (sizeof(T) < 8) {
      constexpr Bound kValues = Bound{1} << 8 * sizeof(T);
      constexpr Bound kFirst = static_cast<T>(-1) < T{1} ? -kValues / 2 : 0;
      constexpr Bound kEnd = kFirst + kValues;
      require(read(low) >= kFirst &&
                  (read(high) < kEnd || (open && read(high) == kEnd)),
              "the output type must hold every value from low to high");
    }
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    const auto first = read(low).template As<uint64_t>();
    const auto last = read(high).template As<uint64_t>() + read(endpoint) - 1;
    using Sampler = internal::IntegerSampler<decltype(read(endpoint)),
                                             sizeof(T) == 8 ? 2 : 1>;
    return Sampler::For(first, last - first);
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_INTEGERS_H_

#ifndef PHILOX_DISTRIBUTIONS_GEOMETRIC_H_
#define PHILOX_DISTRIBUTIONS_GEOMETRIC_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"

namespace philox {
namespace internal {

// An exponential, rounded up.
template <typename X>
struct GeometricSampler {
  using Kind = Direct<uint64_t, variates::Exponential>;
  X scale;

  template <typename F>
  PHILOX_FORCE_INLINE auto Transform(F x) const {
    return math::Truncate(x * scale) + 1;
  }
};

}  // namespace internal

// The number of trials of probability `p` up to the first success, which is
// counted.
template <typename T>
struct Geometric {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "geometric";
  static constexpr const char* kDoc =
      "The number of trials of probability `p` up to the first success, which "
      "is counted.";
  static constexpr const char* kMethod = "inversion";
  static constexpr const char* kAccuracy =
      "exact, in float64; past 10^14, some whole numbers are skipped";
  using Value = Canonical<T>;

  double p = 0.5;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    // Below these, values can overflow.
    visit("p", p,
          Required(sizeof(T) == 4
                       ? Limits<double>{2e-8, 1, "from 2e-8 to 1 for int32"}
                       : Limits<double>{5e-18, 1, "from 5e-18 to 1"}));
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(p));
    return internal::GeometricSampler<X>{
        Select(read(p) == 1, X(0), -1 / math::Log1p(-read(p)))};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_GEOMETRIC_H_

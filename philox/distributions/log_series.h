#ifndef PHILOX_DISTRIBUTIONS_LOG_SERIES_H_
#define PHILOX_DISTRIBUTIONS_LOG_SERIES_H_

#include "philox/distributions/variates.h"
#include "philox/draw.h"
#include "philox/math/exp.h"

namespace philox {
namespace internal {

// Kemp, "Efficient generation of logarithmically distributed pseudo-random
// variables" (1981): a geometric whose trials fail with the chance
// q = 1 - (1 - p)^u, for a uniform u. No attempt fails.
template <typename X>
struct LogSeriesSampler {
  using Kind = Retrying<uint64_t, 2>;
  X log_rest;  // log(1 - p).

  template <typename U>
  PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 2>& w) const {
    const auto [rest, minus_q] =
        math::ExpWithExpm1(math::UnitOpen(w[0]) * log_rest);
    const auto q = AtLeast(-minus_q, math::Format<double>::kSmallestNormal);
    const auto rate = math::Log<-1>(math::ReduceForLog1p(-rest, q));
    return Trial<U>{
        math::Truncate(variates::Exponential::From(w[1]) / rate) + 1, true};
  }
};

}  // namespace internal

// The logarithmic series: k from 1, with a chance in proportion to p^k / k.
template <typename T>
struct LogSeries {
  static_assert(internal::kIsCountType<T>, "T must be int32_t or int64_t.");
  static constexpr const char* kName = "logseries";
  static constexpr const char* kTypeName = "LogSeries";
  static constexpr const char* kDoc =
      "The logarithmic series: k from 1, with a chance in proportion to p^k / "
      "k.";
  static constexpr const char* kMethod = "Kemp";
  static constexpr const char* kAccuracy =
      "exact, in float64; past 10^14, some whole numbers are skipped";
  using Value = Canonical<T>;

  double p = 0.5;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("p", p,
          Required(
              sizeof(T) == 4
                  ? Limits<double>{0, 1 - 2e-8, "from 0 to 1 - 2e-8 for int32"}
                  : Limits<double>{0, 1 - 0x1p-53, "at least 0 and below 1"}));
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return internal::LogSeriesSampler<decltype(read(p))>{math::Log1p(-read(p))};
  }
};

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_LOG_SERIES_H_

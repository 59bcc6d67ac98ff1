// The sampler of Poisson and Binomial: inversion of a 52-bit uniform.

#ifndef PHILOX_DISTRIBUTIONS_COUNT_SAMPLER_H_
#define PHILOX_DISTRIBUTIONS_COUNT_SAMPLER_H_

#include "philox/distributions/count_series.h"
#include "philox/distributions/count_walk.h"
#include "philox/math/exp.h"
#include "philox/math/gaussian.h"
#include "philox/math/unit_interval.h"
#include "philox/sampler.h"
#include "philox/value_types.h"

namespace philox::internal {

// The uniform takes two words. A mean under 24 is inverted by a walk up from 0
// (count_walk.h), and a larger one by a series (count_series.h). Where either
// is in doubt, a slower walk from the mode decides. The fast try has only the
// first word, and accepts a count if every second word would give it too.
template <typename X, bool kMirrors>
struct CountSampler {
  using Kind = Retrying<uint32_t, 2, FirstTry::kFast, uint64_t>;

  // Below this variance a fast try walks, since the walk is short and the
  // series is often in doubt.
  static constexpr double kSeriesVariance = 2;
  // From here on the series is as exact as a walk: the terms that it leaves out
  // move less than 2^-54 of the mass.
  static constexpr double kExactSeriesVariance = 0x1p17;
  // CountSeries' z_error for a fast try in float.
  static constexpr float kSingleError = 0x1.8p-24f;

  using Count = typename X::Unsigned;
  using Single = Conditional<X::kMixesWidths, typename X::template With<float>,
                             math::Exact<float>>;

  X mean, variance;
  WalkFromZero<X> walk;
  // The series give the count less `base`, the integer nearest the mean: near
  // 2^53 a double could not hold a count's fraction too.
  Count base;
  CountSeries<X> series;
  CountSeries<Single> single_series;  // Only if X::kMixesWidths.
  // If kMirrors, a value is (count ^ flip) + shift: the count, or n less it.
  Count flip = 0;
  Count shift = 0;

  // The mean is n p, the variance n p q, and P(0) is exp(log_of_zero).
  PHILOX_FORCE_INLINE static CountSampler For(X n, X p, X q,
                                              const CountRatios<X>& ratios,
                                              X log_of_zero) {
    const X mean = n * p;
    const X variance = mean * q;
    X of_zero = 0;
    // Many lanes make only a fast try, which walks less often. On a GPU they do
    // not ask, since the compiler then moves this work into the walk.
    const auto walks = X::kIsScalar ? mean < WalkFromZero<X>::kMeanBelow
                                    : variance < kSeriesVariance;
    if ((X::kMixesWidths && !X::kIsScalar) || X::Any(walks)) {
      of_zero = math::ExpOfNegative(log_of_zero);
    }
    // This sum has the nearest integer to the mean in its low bits.
    const X rounded = mean + 0x1p52;
    const X rest = Fma(n, p, 0x1p52 - rounded);
    const X skew = Fma(q, 2, -1);
    CountSampler sampler = {mean,
                            variance,
                            {ratios, of_zero, of_zero},
                            math::ToBits(rounded) - BitCast<uint64_t>(0x1p52),
                            CountSeries<X>::For(rest, variance, skew),
                            {}};
    if constexpr (X::kMixesWidths) {
      sampler.single_series =
          CountSeries<Single>::For(rest.template ConvertTo<float>(),
                                   variance.template ConvertTo<float>(),
                                   skew.template ConvertTo<float>());
    }
    return sampler;
  }

  PHILOX_FORCE_INLINE int fast_words() const { return 1; }

  PHILOX_FORCE_INLINE bool WalksFromZero() const {
    return mean < WalkFromZero<X>::kMeanBelow;
  }

  template <typename U>
  PHILOX_FORCE_INLINE U ValueOf(U count) const {
    return kMirrors ? (count ^ flip) + shift : count;
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const AttemptWords<U, 2>& w) const {
    using F = typename U::Float;
    const F u = math::UnitOpen(w[0] << 32 | w[1]);
    auto [count, sure] = WalksFromZero()
                             ? Trial<U>{walk.Past(u).count, u < kLastWord}
                             : BySeries(u);
    if (F::Any(!sure)) {
      const F walked =
          WalkFromMode{walk.ratios, math::SignedToFloat(base)}.Invert(u);
      count =
          Select(sure, count, math::IntegerIn(walked + math::kRounder<double>));
    }
    return {ValueOf(count), true};
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> Attempt(const FastWords<U, 2>& w) const {
    const auto walks = variance < kSeriesVariance;
    Trial<U> trial = X::Any(walks) ? TryWalk(w[0], walks) : TrySeries(w[0]);
    if (X::Any(walks) && X::Any(!walks)) {
      const auto [count, sure] = TrySeries(w[0]);
      trial = {Select(walks, trial.value, count),
               trial.accepted || (sure && !walks)};
    }
    return {ValueOf(trial.value), trial.accepted};
  }

 private:
  // From here up, the rounding of a walk from zero would distort the tail.
  static constexpr double kLastWord = 1 - 0x1p-32;

  template <typename F>
  PHILOX_FORCE_INLINE Trial<typename F::Unsigned> BySeries(F u) const {
    const auto [offset, sure] =
        series.Round(math::NormalQuantile(u + u, Fma(u, -2, 2)), 0x1p-51);
    return {offset + base, sure || variance >= kExactSeriesVariance};
  }

  template <typename U>
  PHILOX_FORCE_INLINE static typename U::Float UnitFrom32Bits(U word) {
    return math::FromBits(word << 20 | math::Format<double>::kOne) - 1;
  }

  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> TryWalk(U word, typename U::Mask wanted) const {
    const auto u = UnitFrom32Bits(word);
    const auto stop = walk.Past(u, wanted);
    return {stop.count,
            wanted && stop.cumulative >= u + 0x1p-32 && u < kLastWord};
  }

  // The error of z covers the bits that the word lacks, and rounding.
  template <typename U>
  PHILOX_FORCE_INLINE Trial<U> TrySeries(U word) const {
    if constexpr (U::kMixesWidths) {
      // On a GPU, a float costs half of a double.
      const auto [z, central] = math::RoughQuantile(Fma(
          math::ToFloat(word.template ConvertTo<uint32_t>()), 0x1p-31f, -1));
      const auto [offset, sure] = single_series.Round(z, kSingleError);
      return {
          offset.template As<int32_t>().template ConvertTo<uint64_t>() + base,
          sure && central};
    } else {
      const auto u = UnitFrom32Bits(word);
      const auto [z, central] = math::CentralQuantile(u + u, Fma(u, -2, 2));
      const auto [offset, sure] = series.Round(z, 0x1p-31);
      return {offset + base, sure && central};
    }
  }
};

// A count of D, which is a Poisson or a Binomial, from a word of 64 bits. Each
// lane has its own parameters. Only a fast try can fail.
template <typename D, bool kFast, typename U, typename... Fs>
PHILOX_FORCE_INLINE Trial<U> TryCount(U word, Fs... parameters) {
  const auto sampler = D::SamplerFor(parameters...);
  const Array<U, 2> halves = {word >> 32, word & 0xFFFFFFFF};
  if constexpr (U::kIsScalar || kFast) {
    return sampler.Attempt(AttemptWords<U, 2, kFast>{halves, 0});
  } else {
    // The few lanes that a fast try leaves in doubt are settled one by one.
    const auto [count, sure] = sampler.Attempt(FastWords<U, 2>{halves, 0});
    if (!U::Any(!sure)) return {count, true};
    auto counts = math::ToArray(Select(sure, count, ~uint64_t{0}));
    PHILOX_NO_UNROLL
    for (int i = 0; i < counts.size(); ++i) {
      if (counts[i] != ~uint64_t{0}) continue;
      counts[i] = TryCount<D, false>(
                      math::Exact<uint64_t>(math::ToArray(word)[i]),
                      math::Exact<double>(math::ToArray(parameters)[i])...)
                      .value.raw;
    }
    return {U::Of(BitCast<typename U::Raw>(counts)), true};
  }
}

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_COUNT_SAMPLER_H_

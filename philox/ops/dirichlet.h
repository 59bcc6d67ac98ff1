// One Dirichlet row, for your own kernels. Fills are in philox/kernels/ops.h.
//
// A row is gammas over their sum. A tiny gamma is kept as its logarithm, so
// that concentrations whose gammas would all underflow still give a proper row.

#ifndef PHILOX_OPS_DIRICHLET_H_
#define PHILOX_OPS_DIRICHLET_H_

#include "philox/distributions/gamma_core.h"
#include "philox/draw.h"
#include "philox/math/exp.h"
#include "philox/math/lanes.h"
#include "philox/math/log.h"

namespace philox {
namespace internal {

// 2^32 times a gamma, or the logarithm of that where a boost shrinks it
// below 1. The sign says which. An alpha of 0 gives -inf.
template <typename T>
struct DirichletGamma {
  using Value = T;

  T alpha = 1;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    // The upper limits leave room for the factor of 2^32, and for a row's sum.
    if constexpr (sizeof(T) == 4) {
      visit("alpha", alpha, Limits<T>{0, 1e18f, "from 0 to 1e18 for float32"});
    } else {
      visit("alpha", alpha, Limits<T>{0, 1e280, "from 0 to 1e280"});
    }
  }

  template <typename X>
  struct Sampler {
    using Kind = Retrying<WordFor<T>, 3, FirstTry::kFast>;
    GammaCore<X> core;
    X alpha;

    PHILOX_FORCE_INLINE int words() const { return core.boosted ? 3 : 2; }
    PHILOX_FORCE_INLINE int fast_words() const { return words(); }

    template <typename U, bool kFast>
    PHILOX_FORCE_INLINE auto Attempt(const AttemptWords<U, 3, kFast>& w) const {
      auto trial = core.Try(w);
      trial.value = core.ValueOf(trial.value) * 0x1p32f;
      if (core.boosted) {
        auto log_shrink = core.LogShrink(w[2]);
        if (X::Any(alpha < 0x1p-24f)) log_shrink = Compress(log_shrink, w[2]);
        const auto shrunk = trial.value * math::ExpOfNegative(log_shrink);
        const auto whole = shrunk >= 1 || log_shrink == 0;
        trial.value = Select(whole, shrunk,
                             AtMost(math::Log(trial.value) + log_shrink, 0));
      }
      return trial;
    }

    // The logarithm -E / alpha may overflow, and a row of -inf would lose which
    // part is the largest. Past 2^64 only that order matters, so the excess is
    // replaced by about its square root: half of its exponent.
    template <typename F>
    PHILOX_FORCE_INLINE F Compress(F log_shrink,
                                   typename F::Unsigned word) const {
      const F excess =
          variates::FineExponential::From(word) / (Abs(alpha) * 0x1p64f);
      const F root =
          math::FromBits((math::ToBits(excess) + math::Format<T>::kOne) >> 1);
      return Select(excess > 1 && F(alpha) > 0, root * -0x1p64f, log_shrink);
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using X = decltype(read(alpha));
    return Sampler<X>{GammaCore<X>::For(read(alpha)), read(alpha)};
  }
};

// Turns a row of DirichletGamma values into shares, in place.
//
// The order of the sum is fixed, since it decides the rounding: entry j goes to
// partial sum j mod 32, and those are halved pairwise, 16 apart and then 8.
template <typename T>
struct DirichletRow {
  using X = math::Exact<T>;
  static constexpr int kPartials = 32;
  T* values;
  int64_t stride;
  int64_t size;

  // NaN, from a bad alpha, is the peak of any row.
  PHILOX_FORCE_INLINE static X Higher(X a, X b) {
    return a > b || !(a <= math::Format<T>::kLargest) ? a : b;
  }

  // Calls `visit(j, value)` for entries `first`, `first + step` and so on. A
  // GPU loads several at a time, since it would otherwise wait for each.
  template <typename Visit>
  PHILOX_FORCE_INLINE void ForEach(int64_t first, int step,
                                   const Visit& visit) const {
    int64_t j = first;
#ifdef __CUDA_ARCH__
    constexpr int kAtOnce = 8;
    for (; j + int64_t{kAtOnce - 1} * step < size;
         j += int64_t{kAtOnce} * step) {
      Array<X, kAtOnce> loaded;
      PHILOX_UNROLL
      for (int64_t i = 0; i < kAtOnce; ++i) {
        loaded[i] = values[(j + i * step) * stride];
      }
      PHILOX_UNROLL
      for (int64_t i = 0; i < kAtOnce; ++i) visit(j + i * step, loaded[i]);
    }
#endif
    for (; j < size; j += step) visit(j, X(values[j * stride]));
  }

  // The largest of those entries.
  PHILOX_FORCE_INLINE X Peak(int64_t first, int step) const {
    X peak = -math::Format<T>::kLargest;
    ForEach(first, step,
            [&](int64_t /*j*/, X value) { peak = Higher(peak, value); });
    return peak;
  }

  // A row of nothing but logarithms is scaled up until its largest is 1.
  PHILOX_FORCE_INLINE static X GammaOf(X value, X peak) {
    return value > 0 ? value : math::ExpOfNegative(value - AtMost(peak, 0));
  }
  PHILOX_FORCE_INLINE X GammaAt(int64_t j, X peak) const {
    return GammaOf(values[j * stride], peak);
  }

  // Writes the shares of the same entries. Returns whether the row is valid: it
  // has no bad alpha, and one above 0.
  PHILOX_FORCE_INLINE bool Divide(X peak, X sum, int64_t first,
                                  int step) const {
    const bool valid = peak <= math::Format<T>::kLargest && sum > 0;
    ForEach(first, step, [&](int64_t j, X value) {
      values[j * stride] =
          valid ? (GammaOf(value, peak) / sum).raw : InvalidValue<T>();
    });
    return valid;
  }

  // All of that in one thread.
  PHILOX_FORCE_INLINE void Normalize() const {
    const X peak = Peak(0, 1);
    Array<X, kPartials> sums;
    int count = size < kPartials ? static_cast<int>(size) : kPartials;
    sums[0] = 0;
    for (int i = 0; i < count; ++i) sums[i] = GammaAt(i, peak);
    for (int64_t j = kPartials; j < size; ++j) {
      X& sum = sums[static_cast<int>(j % kPartials)];
      sum = sum + GammaAt(j, peak);
    }
    for (int apart = kPartials / 2; apart != 0; apart /= 2) {
      for (; count > apart; --count) {
        sums[count - 1 - apart] = sums[count - 1 - apart] + sums[count - 1];
      }
    }
    Divide(peak, sums[0], 0, 1);
  }
};

}  // namespace internal

// Writes row `row` of a Dirichlet fill with `size` concentrations to `out`. An
// alpha of 0 gives a share of 0. One outside its limits, or all 0, makes the
// whole row InvalidValue().
template <typename T>
PHILOX_DEVICE_INLINE void DirichletAt(const T* alpha, int64_t size,
                                      const State& state, uint64_t row,
                                      T* out) {
  for (int64_t j = 0; j < size; ++j) {
    out[j] =
        ValueAt(internal::DirichletGamma<T>{alpha[j]}, state, row * size + j);
  }
  internal::DirichletRow<T>{out, 1, size}.Normalize();
}

}  // namespace philox

#endif  // PHILOX_OPS_DIRICHLET_H_

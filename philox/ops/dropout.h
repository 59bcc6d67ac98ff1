// Dropout of one element, for your own kernels. Fills are in
// philox/kernels/ops.h.

#ifndef PHILOX_OPS_DROPOUT_H_
#define PHILOX_OPS_DROPOUT_H_

#include "philox/distributions/bernoulli.h"
#include "philox/draw.h"
#include "philox/math/float16.h"
#include "philox/math/lanes.h"
#include "philox/ops/map.h"
#include "philox/value_types.h"

namespace philox {
namespace internal {

template <typename T>
struct DropoutMap {
  using Noise = Bernoulli;
  using Input = T;
  using Value = T;
  using Real = RealOf<T>;

  Noise noise;
  math::Exact<Real> scale;

  PHILOX_FORCE_INLINE static DropoutMap For(double p) {
    const math::Exact<double> keep = 1 - math::Exact<double>(p);
    return {{p}, (keep > 0 ? 1 / keep : 0).template ConvertTo<Real>()};
  }

  PHILOX_FORCE_INLINE static bool IsBad(Input /*input*/) { return false; }

  template <typename U>
  PHILOX_FORCE_INLINE U Apply(U input, U dropped) const {
    const auto y = math::RealFromBits<T>(input) * scale;
    if constexpr (kIsFloat16<T>) {
      // Overflow gives infinity, as loss scaling expects.
      return Select(dropped == 0, math::RoundOrOverflowToFloat16<T>(y), 0);
    } else {
      const U nan = BitCast<UnsignedLike<T>>(InvalidValue<T>());
      return Select(dropped == 0, Select(Abs(y) >= 0, math::ToBits(y), nan), 0);
    }
  }
};

}  // namespace internal

// 0 where element `index` of Bernoulli{p} is true, and x / (1 - p) elsewhere.
// The backward pass is the same call on the gradient.
template <typename T>
PHILOX_FORCE_INLINE T DropoutAt(T x, double p, const State& state,
                                uint64_t index) {
  using Value = Canonical<T>;
  const auto map = internal::DropoutMap<Value>::For(p);
  return internal::Respell<T>(IsValid(map.noise)
                                  ? ApplyMap(map, internal::Respell<Value>(x),
                                             ValueAt(map.noise, state, index))
                                  : InvalidValue<Value>());
}

}  // namespace philox

#endif  // PHILOX_OPS_DROPOUT_H_

// Ranges of sort keys, and the bins of a histogram over one.

#ifndef PHILOX_KERNELS_OPS_SAMPLE_KEY_BINS_H_
#define PHILOX_KERNELS_OPS_SAMPLE_KEY_BINS_H_

#include <cstdint>

#include "philox/ops/sample.h"

namespace philox::internal {

// Below the key of any token with logit `x`, and above those of all lower
// logits.
PHILOX_FORCE_INLINE uint64_t KeyUnder(math::Exact<float> x) {
  return SortKey(x, UINT32_MAX);
}

// Whether SortKey(x, token) >= key, for any lanes.
template <typename F>
PHILOX_FORCE_INLINE typename F::Mask Reaches(F x, typename F::Unsigned token,
                                             uint64_t key) {
  const F next_higher = FloatInKey(key + (uint64_t{1} << 32));
  return x >= Select(token <= TokenInKey(key), F(FloatInKey(key)), next_higher);
}

// Both ends are included, and their floats are finite.
struct KeyRange {
  uint64_t low, high;

  PHILOX_FORCE_INLINE bool Holds(uint64_t key) const {
    return key >= low && key <= high;
  }
  PHILOX_FORCE_INLINE KeyRange Joined(const KeyRange& other) const {
    return {other.low < low ? other.low : low,
            other.high > high ? other.high : high};
  }
};

// Bin 0 has the highest keys. Over a wide range, bins of equally many keys
// would put most of a row in a few, since most floats are near 0. There the
// bins are equally wide as numbers instead. That width is a power of two, so
// their edges are exact.
class KeyBins {
 public:
  static constexpr uint32_t kCount = 1024;

  PHILOX_FORCE_INLINE explicit KeyBins(const KeyRange& range) : range_(range) {
    const uint64_t span = range.high - range.low;
    const X width = FloatInKey(range.high) - FloatInKey(range.low);
    if (High(span) >> 23 != 0 && width > 0x1p-60f && width < kCount - 2) {
      per_unit_ = math::FromBits(math::ToBits((kCount - 2) / width) &
                                 math::Format<float>::kInfinity);
      top_ = Floor(FloatInKey(range.high) * per_unit_);
    } else {
      while (span >> shift_ >= kCount) ++shift_;
    }
  }

  PHILOX_FORCE_INLINE const KeyRange& range() const { return range_; }

  // For a key in the range, whose float is `x`.
  PHILOX_FORCE_INLINE uint32_t Of(math::Exact<float> x, uint64_t key) const {
    return per_unit_ > 0 ? top_ - Floor(x * per_unit_)
                         : Low((range_.high - key) >> shift_);
  }

  PHILOX_FORCE_INLINE KeyRange RangeOf(uint32_t bin) const {
    KeyRange own;
    if (per_unit_ > 0) {
      const X edge = static_cast<float>(top_ - static_cast<int32_t>(bin));
      own = {KeyUnder(edge / per_unit_), KeyUnder((edge + 1) / per_unit_) - 1};
    } else {
      const uint64_t rest = (uint64_t{1} << shift_) - 1;
      own.high = range_.high - (uint64_t{bin} << shift_);
      own.low = own.high < rest ? 0 : own.high - rest;
    }
    return {own.low < range_.low ? range_.low : own.low,
            own.high > range_.high ? range_.high : own.high};
  }

 private:
  using X = math::Exact<float>;

  PHILOX_FORCE_INLINE static int32_t Floor(X x) {
    const X nearest = x + math::kRounder<float>;
    return static_cast<int32_t>(math::IntegerIn(nearest).raw) -
           (nearest - math::kRounder<float> > x ? 1 : 0);
  }

  KeyRange range_;
  X per_unit_ = 0;  // Bins for each unit of logit; 0 if they go by keys.
  int32_t top_ = 0;
  int shift_ = 0;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_KEY_BINS_H_

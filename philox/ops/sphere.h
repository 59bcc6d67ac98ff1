// One point on a sphere or in a ball, for your own kernels. Fills are in
// philox/kernels/ops.h.
//
// A point on the sphere is normals over their length. Without its last two
// coordinates it is uniform in the ball, and their squares sum to twice an
// exponential.

#ifndef PHILOX_OPS_SPHERE_H_
#define PHILOX_OPS_SPHERE_H_

#include "philox/distributions/variates.h"
#include "philox/ops/normal_vector.h"

namespace philox {
namespace internal {

// A sum of squared normals, in units of 2^-26 and 2^-52. It is exact, so the
// order of its terms does not matter.
struct SquareSum {
  uint64_t high, low;

  PHILOX_FORCE_INLINE void Add(math::Exact<double> z) {
    constexpr double kShift = math::kRounder<double>;
    const auto scaled = z * z * 0x1p26;
    const auto rounded = scaled + kShift;
    high += math::IntegerIn(rounded).raw;
    low +=
        math::IntegerIn(Fma(scaled - (rounded - kShift), 0x1p26, kShift)).raw;
  }
  PHILOX_FORCE_INLINE SquareSum operator()(SquareSum a, SquareSum b) const {
    return {a.high + b.high, a.low + b.low};
  }
  PHILOX_FORCE_INLINE math::Exact<double> Total() const {
    using U = math::Exact<uint64_t>;
    return Fma(math::SignedToFloat(U(low)), 0x1p-26,
               math::SignedToFloat(U(high))) *
           0x1p-26;
  }
};

// A sum this short may be too small for SquareSum, and is added in order.
inline constexpr uint64_t kLongestPlainSum = 32;

// Turns the normals from global index `first` on into a point. The exponential
// has the first one's slot, in retry block 1.
template <typename T, typename Group>
PHILOX_FORCE_INLINE void ScaleToPoint(const StridedVector<T>& x, bool in_ball,
                                      const State& state, uint64_t first,
                                      Group& group) {
  using X = math::Exact<T>;
  X squares = 0;
  if (x.size <= kLongestPlainSum) {
    for (uint64_t j = 0; j < x.size; ++j) squares = Fma(X(x[j]), x[j], squares);
    group.Sync();
  } else {
    SquareSum sum = {};
    for (uint64_t j = group.rank(); j < x.size; j += group.size()) {
      sum.Add(math::ToDouble(X(x[j])));
    }
    squares = math::NarrowTo<X>(group.Reduce(sum, SquareSum{}).Total());
  }
  if (in_ball) {
    constexpr int kK = kValuesPerBlock<Normal<T>>;
    const math::Exact<WordFor<T>> word = SlotOf<WordFor<T>>(
        Source::At(state, first / kK).Retry(1), static_cast<int>(first % kK));
    squares = Fma(variates::FineExponential::From(word), 2, squares);
  }
  const X length = math::SqrtOfAny(squares);
  for (uint64_t j = group.rank(); j < x.size; j += group.size()) {
    // Normals that are all 0 stand for the first axis.
    x[j] = length == 0 ? static_cast<T>(j == 0) : (x[j] / length).raw;
  }
}

template <typename T>
PHILOX_FORCE_INLINE void PointAt(uint64_t dim, bool in_ball, const State& state,
                                 uint64_t row, T* out) {
  OneThread alone;
  WriteNormals<T>({out, 1, dim}, state, row * dim, alone);
  ScaleToPoint<T>({out, 1, dim}, in_ball, state, row * dim, alone);
}

}  // namespace internal

// Writes the `dim` coordinates of row `row` of a Sphere fill to `out`.
template <typename T>
PHILOX_DEVICE_INLINE void SphereAt(uint64_t dim, const State& state,
                                   uint64_t row, T* out) {
  internal::PointAt(dim, false, state, row, out);
}

// The same for a Ball.
template <typename T>
PHILOX_DEVICE_INLINE void BallAt(uint64_t dim, const State& state, uint64_t row,
                                 T* out) {
  internal::PointAt(dim, true, state, row, out);
}

}  // namespace philox

#endif  // PHILOX_OPS_SPHERE_H_

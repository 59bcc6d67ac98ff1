// Factors a covariance by steps that give the same bits on every machine.
//
// It is Cholesky's method on the correlations, so that units do not matter.
// Each step takes the variable that has the most variance left, and the last is
// where only rounding errors are. That is what lets a covariance be singular.

#ifndef PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_FACTOR_H_
#define PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_FACTOR_H_

#include <cstddef>
#include <cstdint>

#include "philox/math/lanes.h"
#include "philox/ops/vector_draw.h"

namespace philox::internal {

template <typename T>
struct SquareMatrix {
  const T* first;
  int64_t row_stride, column_stride;

  PHILOX_FORCE_INLINE math::Exact<T> operator()(int64_t i, int64_t j) const {
    return first[i * row_stride + j * column_stride];
  }
};

// A view of the workspace. Variables have places, in the order that they were
// taken. With a normal z[j] for each, the one at place i is its mean plus
//
//   scale[i] * (the sum of column(j)[i] z[j], over j <= i and j < rank).
template <typename T>
struct Factor {
  using X = math::Exact<T>;
  static constexpr uint32_t kPadding = 64;    // No vector has more lanes.
  static constexpr uint32_t kNotValid = ~0u;  // As a rank.
  T* memory;
  uint32_t dim;

  PHILOX_FORCE_INLINE size_t pitch() const {
    return (dim / kPadding + 1) * kPadding;
  }
  PHILOX_FORCE_INLINE size_t elements() const { return (dim + 3) * pitch(); }
  PHILOX_FORCE_INLINE T* column(uint32_t j) const {
    return memory + (j + 3) * pitch();
  }
  PHILOX_FORCE_INLINE T* scale() const { return memory; }
  PHILOX_FORCE_INLINE T* left() const {
    return memory + pitch();
  }  // Of each variance.
  PHILOX_FORCE_INLINE uint32_t* variable() const {
    return reinterpret_cast<uint32_t*>(memory + 2 * pitch());
  }
  PHILOX_FORCE_INLINE uint32_t& rank() const { return variable()[dim]; }

  template <typename Isa, typename Group>
  PHILOX_FORCE_INLINE void Compute(const SquareMatrix<T>& cov,
                                   Group& group) const {
    for (uint32_t i = group.rank(); i < dim; i += group.size()) {
      const X variance = cov(i, i);
      variable()[i] = i;
      scale()[i] = math::SqrtOfAny(Select(variance <= math::Format<T>::kLargest,
                                          variance, 0))
                       .raw;
      left()[i] = Correlation(cov, i, i).raw;
    }
    group.Sync();
    const uint32_t found = Eliminate<Isa>(cov, group);
    if (group.rank() == 0) rank() = found;
  }

 private:
  struct Larger {
    template <typename U>
    PHILOX_FORCE_INLINE U operator()(U a, U b) const {
      return a > b ? a : b;
    }
  };

  // A variance that is left below this is taken for 0.
  PHILOX_FORCE_INLINE X Noise() const {
    const uint32_t ulps = 16 + dim / 4;
    return ulps * math::Format<T>::kEpsilon;
  }
  // A correlation may be this far from what the factor gives.
  PHILOX_FORCE_INLINE X Tolerance() const {
    return AtLeast(Noise() * 4, sizeof(T) == 4 ? 0x1p-12f : 0x1p-26f);
  }

  // A scale of 0 makes any other covariance than 0 infinite.
  PHILOX_FORCE_INLINE X Correlation(const SquareMatrix<T>& cov, uint32_t i,
                                    uint32_t j) const {
    const X entry = cov(variable()[i], variable()[j]);
    return entry == 0 ? 0 : entry / scale()[i] / scale()[j];
  }

  // Returns the rank. Past it, the columns serve to check that nothing is left.
  template <typename Isa, typename Group>
  PHILOX_FORCE_INLINE uint32_t Eliminate(const SquareMatrix<T>& cov,
                                         Group& group) const {
    uint32_t found = 0;
    uint32_t is_bad = 0;
    for (uint32_t k = 0; k < dim; ++k) {
      const bool has_pivot = found == k && TakePivot(k, group);
      is_bad |= !WriteResiduals<Isa>(cov, k, found, group);
      const X pivot = math::SqrtOfAny(X(left()[k]));
      for (uint32_t i = k + group.rank(); i < dim; i += group.size()) {
        const X residual = column(k)[i];
        if (!has_pivot) {
          is_bad |= !(Abs(residual) <= Tolerance());
          continue;
        }
        const X entry = i == k ? pivot : residual / pivot;
        column(k)[i] = entry.raw;
        if (i != k) left()[i] = Fma(-entry, entry, left()[i]).raw;
      }
      found += has_pivot ? 1 : 0;
      group.Sync();
    }
    return group.Reduce(is_bad, Larger{}) != 0 ? kNotValid : found;
  }

  // Moves the variable with the most variance left to place k, if there is one.
  // A tie goes to the lowest place.
  template <typename Group>
  PHILOX_FORCE_INLINE bool TakePivot(uint32_t k, Group& group) const {
    uint64_t best = 0;
    for (uint32_t i = k + group.rank(); i < dim; i += group.size()) {
      const X variance = left()[i];
      if (variance > Noise() && variance <= 2) {
        const uint32_t bits =
            math::ToBits(variance.template ConvertTo<float>()).raw;
        best = Larger{}(best, Join(~i, bits));
      }
    }
    best = group.Reduce(best, Larger{});
    if (best == 0) return false;
    const uint32_t other = ~Low(best);
    const auto swap = [&](auto* places) {
      const auto own = places[k];
      places[k] = places[other];
      places[other] = own;
    };
    for (uint32_t j = group.rank(); j < k; j += group.size()) swap(column(j));
    if (group.rank() == 0) {
      swap(variable());
      swap(scale());
      swap(left());
    }
    group.Sync();
    return true;
  }

  // Sets column k, from place k on, to the correlations that the first `taken`
  // columns leave unexplained. Returns whether this thread's are symmetric.
  template <typename Isa, typename Group>
  PHILOX_FORCE_INLINE bool WriteResiduals(const SquareMatrix<T>& cov,
                                          uint32_t k, uint32_t taken,
                                          Group& group) const {
    using V = math::Lanes<T, Isa>;
    constexpr uint32_t kLanes = Isa::template kLanes<T>;
    bool is_symmetric = true;
    for (uint32_t first = (k / kLanes + group.rank()) * kLanes; first < dim;
         first += group.size() * kLanes) {
      for (uint32_t i = first; i < first + kLanes; ++i) {
        const bool counts = i >= k && i < dim;
        const X correlation = counts ? Correlation(cov, k, i) : 0;
        is_symmetric &=
            !counts || Abs(correlation - Correlation(cov, i, k)) <= Tolerance();
        column(k)[i] = correlation.raw;
      }
      V residuals = V::Of(Isa::template Load<T>(column(k) + first));
      for (uint32_t j = 0; j < taken; ++j) {
        residuals = Fma(V::Of(Isa::template Load<T>(column(j) + first)),
                        -X(column(j)[k]), residuals);
      }
      Isa::Store(residuals.raw, column(k) + first);
    }
    return is_symmetric;
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_MULTIVARIATE_NORMAL_FACTOR_H_

// The CPU's loops over rows of logits or weights, for any instruction set.

#ifndef PHILOX_KERNELS_OPS_CATEGORICAL_ROW_LOOPS_H_
#define PHILOX_KERNELS_OPS_CATEGORICAL_ROW_LOOPS_H_

#include <algorithm>
#include <cstdint>

#include "philox/kernels/cpu/internal/lanes_io.h"
#include "philox/kernels/cpu/internal/tile.h"
#include "philox/ops/categorical.h"

namespace philox::internal {

// A vector of a row's entries from `j` on, with `padding` from `end` on.
template <typename Isa, typename T>
PHILOX_FORCE_INLINE math::Lanes<RealOf<T>, Isa> LoadEntries(
    const CategoryRow<T>& row, uint64_t j, uint64_t end, RealOf<T> padding) {
  using Real = RealOf<T>;
  constexpr uint32_t kLanes = Isa::template kLanes<Real>;
  const T* const from = row.entries + static_cast<int64_t>(j) * row.stride;
  if (row.stride == 1 && j + kLanes <= end) {
    return math::RealFromBits<T>(LoadBits<UnsignedLike<Real>, Isa>(from));
  }
  Real entries[kLanes];
  std::fill_n(entries, kLanes, padding);
  for (uint32_t i = 0; i < kLanes && j + i < end; ++i) {
    entries[i] = static_cast<Real>(from[i * row.stride]);
  }
  return math::Lanes<Real, Isa>::Of(Isa::template Load<Real>(entries));
}

// The peak of entries [begin, end); see RaisePeak.
struct PeakLoop {
  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static RealOf<T> Run(CategoryRow<T> row, uint64_t begin,
                                           uint64_t end, bool logits) {
    using X = math::Exact<RealOf<T>>;
    using F = math::Lanes<RealOf<T>, Isa>;
    const X lowest = LowestEntry<X>(logits);
    F peaks = lowest;
    for (uint64_t j = begin; j < end; j += Isa::template kLanes<RealOf<T>>) {
      peaks = RaisePeak<F>(peaks, LoadEntries<Isa>(row, j, end, lowest.raw),
                           lowest);
    }
    // By halves, which the compiler turns into vector code.
    auto lanes = ToArray(peaks);
    PHILOX_UNROLL
    for (int half = lanes.size() / 2; half != 0; half /= 2) {
      for (int i = 0; i < half; ++i) {
        lanes[i] = std::max(lanes[i], lanes[i + half]);
      }
    }
    return lanes[0];
  }
};

template <typename U>
PHILOX_FORCE_INLINE uint64_t SumOfLanes(const WeightSum<U>& sum) {
  const auto high = ToArray(sum.high);
  const auto low = ToArray(sum.low);
  uint64_t total = 0;
  for (int i = 0; i < high.size(); ++i) total += sum.Total(high[i], low[i]);
  return total;
}

template <typename T>
struct WeighedRow {
  using X = math::Exact<RealOf<T>>;
  CategoryRow<T> row;
  RowScale<X> scale;

  template <typename Isa>
  using Sum = WeightSum<math::Lanes<UnsignedLike<RealOf<T>>, Isa>>;

  template <typename Isa>
  PHILOX_FORCE_INLINE void AddTo(Sum<Isa>& sum, uint64_t j,
                                 uint64_t end) const {
    sum.Add(scale.Fraction(
        LoadEntries<Isa>(row, j, end, LowestEntry<X>(scale.logits).raw)));
  }
};

// Writes the running sum of the weights of entries [begin, end), on top of
// `total`, at the end of each chunk. `chunk` is a multiple of kMostLanes.
struct ChunkSumsLoop {
  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static void Run(WeighedRow<T> weighed, uint64_t begin,
                                      uint64_t end, uint32_t chunk,
                                      uint64_t total, uint64_t* sums) {
    constexpr uint32_t kLanes = Isa::template kLanes<RealOf<T>>;
    for (uint64_t j = begin; j < end; *sums++ = total) {
      for (const uint64_t chunk_end = std::min(j + chunk, end);
           j < chunk_end;) {
        // A WeightSum holds only so many additions.
        typename WeighedRow<T>::template Sum<Isa> sum;
        for (const uint64_t stop = std::min(j + 512 * kLanes, chunk_end);
             j < stop; j += kLanes) {
          weighed.template AddTo<Isa>(sum, j, end);
        }
        total += SumOfLanes(sum);
      }
    }
  }
};

// The same at every entry.
struct RunningSumsLoop {
  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static void Run(WeighedRow<T> weighed, uint64_t begin,
                                      uint64_t end, uint64_t total,
                                      uint64_t* sums) {
    constexpr uint32_t kLanes = Isa::template kLanes<RealOf<T>>;
    for (uint64_t j = begin; j < end; j += kLanes) {
      typename WeighedRow<T>::template Sum<Isa> sum;
      weighed.template AddTo<Isa>(sum, j, end);
      const auto high = ToArray(sum.high);
      const auto low = ToArray(sum.low);
      const int count = static_cast<int>(std::min<uint64_t>(kLanes, end - j));
      for (int i = 0; i < count; ++i) {
        *sums++ = total += sum.Total(high[i], low[i]);
      }
    }
  }
};

// Rows that are too short to fill vectors, side by side: a column for each row.
template <typename Real>
struct RowColumns {
  static constexpr uint32_t kLongest = 128;
  static constexpr uint32_t kRows = kMostLanes;
  using Half = UnsignedLike<Real>;

  alignas(64) Real temperatures[kRows];
  union {
    Real entries[kLongest][kRows];
    Half highs[kLongest][kRows];  // With `lows`, the running WeightSums.
  };
  Half lows[kLongest][kRows];
  Half valid[kRows];

  uint64_t SumAt(uint32_t j, uint32_t row) const {
    return WeightSum<math::Exact<Half>>::Total(highs[j][row], lows[j][row]);
  }

  // Turns the entries of the first `rows` columns into sums.
  template <typename Isa>
  PHILOX_FORCE_INLINE static void Run(RowColumns* self, uint32_t size,
                                      uint32_t rows, bool logits) {
    using F = math::Lanes<Real, Isa>;
    using U = typename F::Unsigned;
    const F lowest = LowestEntry<math::Exact<Real>>(logits);
    for (uint32_t row = 0; row < rows; row += Isa::template kLanes<Real>) {
      F peak = lowest;
      for (uint32_t j = 0; j < size; ++j) {
        peak = RaisePeak(
            peak, F::Of(Isa::template Load<Real>(&self->entries[j][row])),
            lowest);
      }
      const auto scale = RowScale<F>::For(
          peak, logits,
          F::Of(Isa::template Load<Real>(&self->temperatures[row])));
      Isa::Store(Select(scale.valid, U(1), 0).raw, &self->valid[row]);
      WeightSum<U> sum;
      for (uint32_t j = 0; j < size; ++j) {
        sum.Add(scale.Fraction(
            F::Of(Isa::template Load<Real>(&self->entries[j][row]))));
        Isa::Store(sum.high.raw, &self->highs[j][row]);
        Isa::Store(sum.low.raw, &self->lows[j][row]);
      }
    }
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_CATEGORICAL_ROW_LOOPS_H_

// One multinomial or multivariate hypergeometric draw, for your own kernels.
// Fills are in philox/kernels/ops.h.
//
// Both share a count out over a binary tree. A node has the categories from a
// multiple of 2 h on, and splits at `middle`, h further. Its count is divided
// between the halves by one binomial or hypergeometric, from the block of
// element `middle`. So all nodes of a level are independent, and an empty one
// costs nothing.
//
// The tree lives in the output. On the way up, a node keeps its mass in its
// first cell, and what its split needs in cell `middle`. On the way down, the
// counts of its halves replace those.

#ifndef PHILOX_OPS_MULTINOMIAL_H_
#define PHILOX_OPS_MULTINOMIAL_H_

#include "philox/distributions/binomial.h"
#include "philox/distributions/hypergeometric_sampler.h"
#include "philox/ops/vector_draw.h"

namespace philox {
namespace internal {

using Mass = math::Exact<double>;

// A bad entry has an infinite mass, and then so has its row.
struct MultinomialSplit {
  static constexpr const char* kRowRule =
      "must be chances from 0 to 1 that sum to 1, within 1e-4";

  PHILOX_FORCE_INLINE static Mass MassOf(Mass entry) {
    return Select(entry >= 0 && entry <= 2, entry + 0, math::Infinity<Mass>());
  }
  PHILOX_FORCE_INLINE static bool CanShare(Mass total, Mass /*count*/) {
    return Abs(total - 1) <= 1e-4;
  }

  // The chance of the rarer half, with a minus if that is the left one.
  PHILOX_FORCE_INLINE static uint64_t NodeOf(Mass left, Mass right) {
    const Mass sum = AtLeast(left + right, math::Format<double>::kTiniest);
    return math::ToBits(Select(right <= left, right, -left) / sum).raw;
  }

  template <typename U>
  PHILOX_FORCE_INLINE static Trial<U> TryRight(U word, typename U::Float count,
                                               U node) {
    const U rare = TryCount<Binomial<int64_t>, false>(word, count,
                                                      Abs(math::FromBits(node)))
                       .value;
    return {Select(node >> 63 == 0, rare, math::Truncate(count) - rare), true};
  }
};

struct HypergeometricSplit {
  static constexpr const char* kRowRule =
      "must be whole numbers from 0, with a sum from nsample to 1e9";
  static constexpr double kMostItems = 1e9;

  PHILOX_FORCE_INLINE static Mass MassOf(Mass entry) {
    return Select(
        entry >= 0 && entry <= kMostItems && math::Round(entry) == entry, entry,
        math::Infinity<Mass>());
  }
  PHILOX_FORCE_INLINE static bool CanShare(Mass total, Mass count) {
    return count <= total && total <= kMostItems;
  }

  // Both masses, in 32 bits each.
  PHILOX_FORCE_INLINE static uint64_t NodeOf(Mass left, Mass right) {
    if (left + right > kMostItems) return 0;
    return (math::Truncate(right) << 32 | math::Truncate(left)).raw;
  }

  template <typename U>
  PHILOX_FORCE_INLINE static Trial<U> TryRight(U word, typename U::Float count,
                                               U node) {
    return HypergeometricSampler<typename U::Float>::For(
               math::SignedToFloat(node >> 32),
               math::SignedToFloat(node & 0xFFFFFFFF), count)
        .Attempt(AttemptWords<U, 1>{{word}, 0});
  }
};

PHILOX_FORCE_INLINE bool IsCountToShare(Mass count) {
  return count >= 0 && count <= 0x1p53 &&
         math::ToFloat(count.ConvertTo<int64_t>()) == count;
}

template <typename Split>
struct CountTree {
  StridedVector<int64_t> cells;

  // The h of the root, or 0 if there is one category.
  PHILOX_FORCE_INLINE static uint64_t TopHalf(uint64_t size) {
    uint64_t half = 1;
    while (half < size) half *= 2;
    return half / 2;
  }

  // The way up. It leaves `count` in the root, or else marks the row and
  // returns false.
  template <typename Entries, typename Group>
  PHILOX_FORCE_INLINE bool Weigh(const Entries& entries, Mass count,
                                 Group& group) const {
    for (uint64_t j = group.rank(); j < cells.size; j += group.size()) {
      cells[j] = BitCast<int64_t>(Split::MassOf(
          math::ToDouble(math::Exact<decltype(+entries[j])>(entries[j]))));
    }
    group.Sync();
    for (uint64_t half = 1; half < cells.size; half *= 2) {
      for (uint64_t middle = half * (2 * group.rank() + 1); middle < cells.size;
           middle += 2 * half * group.size()) {
        const auto left = BitCast<Mass>(cells[middle - half]);
        const auto right = BitCast<Mass>(cells[middle]);
        cells[middle - half] = BitCast<int64_t>(left + right);
        cells[middle] = static_cast<int64_t>(Split::NodeOf(left, right));
      }
      group.Sync();
    }
    const bool valid = IsCountToShare(count) &&
                       Split::CanShare(BitCast<Mass>(cells[0]), count);
    group.Sync();
    if (!valid) {
      cells.Mark(group);
    } else if (group.rank() == 0) {
      cells[0] = static_cast<int64_t>(count.raw);
    }
    return valid;
  }

  // The way down, for the row whose first element has global index `first`.
  // Attempt t of a split reads the first 64 bits of retry block t, or of the
  // block itself.
  template <typename Group>
  PHILOX_FORCE_INLINE void ShareOut(const State& state, uint64_t first,
                                    Group& group) const {
    for (uint64_t half = TopHalf(cells.size); half != 0; half /= 2) {
      group.Sync();
      for (uint64_t middle = half * (2 * group.rank() + 1); middle < cells.size;
           middle += 2 * half * group.size()) {
        const int64_t count = cells[middle - half];
        Trial<math::Exact<uint64_t>> right = {0, count == 0};
        const Source source = Source::At(state, first + middle);
        for (int t = 0; !right.accepted; ++t) {
          right = Split::template TryRight<math::Exact<uint64_t>>(
              SlotOf<uint64_t>(t == 0 ? source.words : source.Retry(t), 0),
              static_cast<double>(count), cells[middle]);
        }
        cells[middle] = static_cast<int64_t>(right.value.raw);
        cells[middle - half] = count - cells[middle];
      }
    }
  }

  template <typename T>
  PHILOX_FORCE_INLINE void Draw(const T* entries, double count,
                                const State& state, uint64_t row) const {
    OneThread alone;
    if (cells.size != 0 && Weigh(entries, count, alone)) {
      ShareOut(state, row * cells.size, alone);
    }
  }
};

}  // namespace internal

// Writes row `row` of a Multinomial fill with `size` categories to `out`. Bad
// arguments make the whole row InvalidValue(). T is float or double.
template <typename T>
PHILOX_DEVICE_INLINE void MultinomialAt(TrialCount n, const T* pvals,
                                        uint64_t size, const State& state,
                                        uint64_t row, int64_t* out) {
  internal::CountTree<internal::MultinomialSplit>{{out, 1, size}}.Draw(
      pvals, n, state, row);
}

// The same for a MultivariateHypergeometric.
template <typename T>
PHILOX_DEVICE_INLINE void MultivariateHypergeometricAt(
    const T* colors, uint64_t size, TrialCount nsample, const State& state,
    uint64_t row, int64_t* out) {
  internal::CountTree<internal::HypergeometricSplit>{{out, 1, size}}.Draw(
      colors, nsample, state, row);
}

}  // namespace philox

#endif  // PHILOX_OPS_MULTINOMIAL_H_

// Finds the tokens that a row's filters keep, with no sort of the row. Every
// filter keeps the highest sort keys, so the result is one key: the floor.
//
// This and winners.h are the method, for both devices. They reach the row
// through `Passes`, which is cpu_passes.h or cuda_passes.cuh. On a GPU every
// thread of a group runs them, and gets the same results.
//
//   Survey Scan(top_k)                       the first pass
//   Masses Weigh(scale, floor, with_total)
//   Crossing FindBin(bins, scale, by_mass, goal)
//   uint32_t Gather(range, scale)
//
// Gather sorts the keys in `range` into list(), and gives their count. If there
// are too many it gives 0, and tightens `range`.

#ifndef PHILOX_KERNELS_OPS_SAMPLE_KEPT_TOKENS_H_
#define PHILOX_KERNELS_OPS_SAMPLE_KEPT_TOKENS_H_

#include <cstdint>

#include "philox/kernels/ops/categorical/schema.h"
#include "philox/kernels/ops/sample/key_bins.h"
#include "philox/kernels/ops/sample/schema.h"
#include "philox/math/log.h"

namespace philox::internal {

// Masses are those of a categorical: integers, with 2^40 for the largest.
using LogitScale = RowScale<math::Exact<float>>;

struct Survey {
  math::Exact<float> peak;  // Infinite if the row has NaN.
  uint64_t floor;  // At least top_k keys reach it, unless it is kNoKey.
};

struct Masses {
  uint64_t from_floor;  // Of the keys that reach the floor.
  uint64_t total;       // Of the row, if that was asked for.
};

// The first bin at which the running count or mass reaches a goal, and that of
// the bins before it. The bin is KeyBins::kCount if there is none.
struct Crossing {
  uint64_t bin, before;
};

// Highest first.
struct KeyList {
  static constexpr uint32_t kCapacity = 256;
  uint64_t keys[kCapacity];
  uint64_t masses[kCapacity];  // Running sums.
};

// Top-p keeps a token if the mass before it is under this: p * total, rounded
// up.
PHILOX_FORCE_INLINE uint64_t MassGoal(math::Exact<float> p, uint64_t total) {
  // A p that this truncates is so small that it keeps one token anyway.
  __extension__ const auto product = static_cast<unsigned __int128>(total) *
                                     static_cast<uint64_t>((p * 0x1p64f).raw);
  const uint64_t goal = static_cast<uint64_t>(product >> 64) +
                        (static_cast<uint64_t>(product) != 0 ? 1 : 0);
  return goal == 0 ? 1 : goal;
}

struct KeptTokens {
  LogitScale scale = {};
  uint64_t floor = kNoKey;
  uint64_t mass = 0;    // 0 if it is not known yet.
  uint32_t listed = 0;  // If not 0, they are among the first so many of list().

  template <typename Passes>
  PHILOX_FORCE_INLINE static KeptTokens Find(Passes& passes,
                                             const Filters& filters,
                                             uint32_t size) {
    const Survey survey = passes.Scan(filters.top_k);
    KeptTokens kept = {LogitScale::For(survey.peak, true, filters.temperature),
                       survey.floor};
    if (!kept.scale.valid) return kept;
    PHILOX_NO_UNROLL
    for (int by_mass = 0; by_mass < 2; ++by_mass) {
      if (by_mass != 0 ? filters.top_p == 1 : filters.top_k == 0) continue;
      const uint64_t goal = by_mass != 0
                                ? MassGoal(filters.top_p, kept.Mass(passes))
                                : filters.top_k;
      kept.Cut(passes, by_mass != 0, goal,
               (by_mass != 0 ? size : filters.top_k) <= KeyList::kCapacity);
    }
    if (filters.min_p > 0) {
      const auto log =
          math::Log(math::ToDouble(filters.min_p)).ConvertTo<float>();
      const uint64_t least =
          KeyUnder(Fma(log, filters.temperature, survey.peak));
      if (least > kept.floor) kept = {kept.scale, least, 0, kept.listed};
    }
    return kept;
  }

  template <typename Passes>
  PHILOX_FORCE_INLINE uint64_t Mass(Passes& passes) {
    if (mass == 0) mass = passes.Weigh(scale, floor, false).from_floor;
    return mass;
  }

 private:
  // Keeps the fewest of the highest keys whose count or mass reaches `goal`.
  // Histograms narrow the range of the last one, until the keys in that range
  // fit the list.
  template <typename Passes>
  PHILOX_FORCE_INLINE void Cut(Passes& passes, bool by_mass, uint64_t goal,
                               bool may_fit) {
    KeyRange range = {floor, SortKey(scale.peak, 0)};
    // A token has no mass if it is this far under the peak.
    const uint64_t weightless = KeyUnder(scale.peak - 30 / scale.factor);
    if (by_mass && weightless > floor) range.low = weightless;
    uint64_t before = 0;
    uint32_t count = listed;
    for (; count == 0; may_fit = true) {
      if (may_fit) count = passes.Gather(range, scale);
      if (count != 0) break;
      const KeyBins bins(range);
      const Crossing crossing =
          passes.FindBin(bins, scale, by_mass, goal - before);
      // There is none if fewer logits are finite than top_k.
      if (crossing.bin == KeyBins::kCount) return;
      before += crossing.before;
      range = bins.RangeOf(Low(crossing.bin));
    }

    const KeyList& list = passes.list();
    if (by_mass) {
      count = FirstAbove(goal - before - 1, count,
                         [&](uint32_t i) { return list.masses[i]; }) +
              1;
    } else if (goal - before < count) {
      count = Low(goal - before);
    }
    floor = list.keys[count - 1];
    mass = by_mass || before == 0 ? before + list.masses[count - 1] : 0;
    listed = before == 0 ? count : 0;
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_KEPT_TOKENS_H_

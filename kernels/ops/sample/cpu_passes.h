// The CPU's passes over a row of logits; see kept_tokens.h and winners.h. A
// source file includes simd.h before this.

#ifndef PHILOX_KERNELS_OPS_SAMPLE_CPU_PASSES_H_
#define PHILOX_KERNELS_OPS_SAMPLE_CPU_PASSES_H_

#include <algorithm>
#include <cstdint>
#include <functional>

#include "philox/kernels/cpu/internal/tile.h"
#include "philox/kernels/ops/categorical/row_loops.h"
#include "philox/kernels/ops/sample/winners.h"

namespace philox::internal {

inline constexpr float kNoLogit = -__builtin_inff();

// Entry j is in column j % kCount. The k-th highest of the columns' peaks is
// close under the k-th highest logit.
struct ColumnPeaksLoop {
  static constexpr uint32_t kCount = 2 * KeyList::kCapacity;

  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static void Run(CategoryRow<T> row, uint32_t size,
                                      float* peaks) {
    using F = math::Lanes<float, Isa>;
    for (uint32_t j = 0; j < size; j += Isa::template kLanes<float>) {
      float* const own = peaks + j % kCount;
      const F peak =
          j < kCount ? F(kNoLogit) : F::Of(Isa::template Load<float>(own));
      Isa::Store(
          RaisePeak<F>(peak, LoadEntries<Isa>(row, j, size, kNoLogit), kNoLogit)
              .raw,
          own);
    }
  }
};

struct WeighLoop {
  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static Masses Run(WeighedRow<T> weighed, uint32_t size,
                                        uint64_t floor, bool with_total) {
    using U = math::Lanes<uint32_t, Isa>;
    constexpr uint32_t kLanes = Isa::template kLanes<float>;
    Masses masses = {0, 0};
    U tokens = CountingLanes<uint32_t, Isa>();
    for (uint32_t j = 0; j < size;) {
      WeightSum<U> from_floor;
      WeightSum<U> total;
      for (const uint32_t stop = std::min(j + 512 * kLanes, size); j < stop;
           j += kLanes, tokens = tokens + kLanes) {
        const auto x = LoadEntries<Isa>(weighed.row, j, size, kNoLogit);
        const auto counted = Reaches(x, tokens, floor);
        if (!with_total && !U::Any(counted)) continue;
        const auto fraction = weighed.scale.Fraction(x);
        from_floor.Add(Select(counted, fraction, 0));
        total.Add(fraction);
      }
      masses = {masses.from_floor + SumOfLanes(from_floor),
                masses.total + SumOfLanes(total)};
    }
    return masses;
  }
};

// Calls `(*visit)(logit, key, mass)` for each token whose key is in `range`.
struct InRangeLoop {
  template <typename Isa, typename T, typename Visit>
  PHILOX_FORCE_INLINE static void Run(WeighedRow<T> weighed, uint32_t size,
                                      KeyRange range, const Visit* visit) {
    using U = math::Lanes<uint32_t, Isa>;
    for (uint32_t j = 0; j < size; j += Isa::template kLanes<float>) {
      const auto x = LoadEntries<Isa>(weighed.row, j, size, kNoLogit);
      const auto near =
          x >= FloatInKey(range.low) && x <= FloatInKey(range.high);
      if (!U::Any(near)) continue;
      WeightSum<U> mass;
      mass.Add(weighed.scale.Fraction(x));
      const auto logits = ToArray(x);
      const auto high = ToArray(mass.high);
      const auto low = ToArray(mass.low);
      for (uint64_t left = BitsOf<Isa>(near); left != 0; left &= left - 1) {
        const int i = __builtin_ctzll(left);
        const uint64_t key = SortKey(logits[i], j + i);
        if (range.Holds(key)) {
          (*visit)(logits[i], key, mass.Total(high[i], low[i]));
        }
      }
    }
  }
};

struct RaceLoop {
  // Tokens whose noise is made together, unless none of them could win.
  static constexpr uint32_t kStretch = 512;

  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static Lead Run(CategoryRow<T> row, uint32_t size,
                                      uint32_t first_token, Race race,
                                      const Passes* philox) {
    using F = math::Lanes<float, Isa>;
    Lead lead = {kNoKey, kNoLogit};
    alignas(64) Block blocks[kStretch / 4 + kTileAlignment];
    for (uint32_t begin = 0; begin < size; begin += kStretch) {
      const uint32_t end = std::min(begin + kStretch, size);
      const math::Exact<float> peak = PeakLoop::Run<Isa>(row, begin, end, true);
      lead.peak = AtLeast(lead.peak, peak);
      if (peak < FloatInKey(race.floor) ||
          Fma(race.temperature, kMostNoise, peak) < FloatInKey(lead.key)) {
        continue;
      }

      const uint32_t skip = (first_token + begin) % 4;
      philox->consecutive(Skip(race.noise, (first_token + begin) / 4),
                          AlignTile((skip + end - begin + 3) / 4), blocks,
                          reinterpret_cast<char*>(blocks));
      const uint32_t* words = reinterpret_cast<const uint32_t*>(blocks) + skip;
      for (uint32_t j = begin; j < end; j += Isa::template kLanes<float>,
                    words += Isa::template kLanes<float>) {
        const F x = LoadEntries<Isa>(row, j, end, kNoLogit);
        const auto close = x >= FloatInKey(race.floor) &&
                           ScoreBound<F>(x, race.temperature,
                                         LoadBits<uint32_t, Isa>(words)) >=
                               FloatInKey(lead.key);
        if (!F::Any(close)) continue;
        for (uint64_t left = BitsOf<Isa>(close); left != 0; left &= left - 1) {
          const int i = __builtin_ctzll(left);
          lead.key =
              race.Better(lead.key, row[j + i], first_token + j + i, words[i]);
        }
      }
    }
    return lead;
  }
};

template <typename T>
class CpuPasses {
 public:
  static constexpr bool kHasFavourites = false;

  CpuPasses(const CpuCall& call, uint32_t size, uint32_t first_token)
      : call_(call), size_(size), first_token_(first_token) {}

  void SetRow(const CategoryRow<T>& row) { row_ = row; }

  math::Exact<float> logit(uint32_t token) const { return row_[token]; }
  static bool is_writer() { return true; }
  const KeyList& list() const { return list_; }

  Survey Scan(uint32_t top_k) {
    const uint32_t columns = std::min(size_, ColumnPeaksLoop::kCount);
    if (top_k == 0 || top_k > columns) {
      return {RunLoop<PeakLoop>(call_.set, row_, uint64_t{0}, uint64_t{size_},
                                true),
              kNoKey};
    }
    RunLoop<ColumnPeaksLoop>(call_.set, row_, size_, +peaks_);
    float* const last = peaks_ + top_k - 1;
    std::nth_element(peaks_, last, peaks_ + columns, std::greater<>());
    return {*std::max_element(peaks_, last + 1),
            std::max(KeyUnder(*last), kNoKey)};
  }

  Lead Run(const Race& race) const {
    return RunLoop<RaceLoop>(call_.set, row_, size_, first_token_, race,
                             &call_.passes);
  }

  template <typename KeyOf>
  uint64_t BestInList(uint32_t count, const KeyOf& key_of) const {
    uint64_t best = kNoKey;
    for (uint32_t i = 0; i < count; ++i) {
      best = std::max(best, key_of(list_.keys[i]));
    }
    return best;
  }

  Masses Weigh(const LogitScale& scale, uint64_t floor, bool with_total) const {
    return RunLoop<WeighLoop>(call_.set, WeighedRow<T>{row_, scale}, size_,
                              floor, with_total);
  }

  template <typename Visit>
  void ForEachIn(const KeyRange& range, const LogitScale& scale,
                 const Visit& visit) const {
    RunLoop<InRangeLoop>(call_.set, WeighedRow<T>{row_, scale}, size_, range,
                         &visit);
  }

  uint32_t Gather(KeyRange& range, const LogitScale& scale) {
    uint32_t count = 0;
    KeyRange tight = {range.high, range.low};
    ForEachIn(range, scale, [&](float /*logit*/, uint64_t key, uint64_t mass) {
      tight = tight.Joined({key, key});
      if (count < KeyList::kCapacity) gathered_[count] = {key, mass};
      ++count;
    });
    range = tight;
    if (count > KeyList::kCapacity) return 0;
    std::sort(gathered_, gathered_ + count,
              [](const Weighed& a, const Weighed& b) { return a.key > b.key; });
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
      list_.keys[i] = gathered_[i].key;
      list_.masses[i] = sum += gathered_[i].mass;
    }
    return count;
  }

  Crossing FindBin(const KeyBins& bins, const LogitScale& scale, bool by_mass,
                   uint64_t goal) {
    std::fill_n(histogram_, KeyBins::kCount, 0);
    ForEachIn(bins.range(), scale,
              [&](float logit, uint64_t key, uint64_t mass) {
                histogram_[bins.Of(logit, key)] += by_mass ? mass : 1;
              });
    Crossing crossing = {0, 0};
    while (crossing.bin < KeyBins::kCount &&
           crossing.before + histogram_[crossing.bin] < goal) {
      crossing.before += histogram_[crossing.bin++];
    }
    return crossing;
  }

 private:
  struct Weighed {
    uint64_t key, mass;
  };

  const CpuCall& call_;
  uint32_t size_;
  uint32_t first_token_;
  CategoryRow<T> row_;
  float peaks_[ColumnPeaksLoop::kCount];
  uint64_t histogram_[KeyBins::kCount];
  Weighed gathered_[KeyList::kCapacity];
  KeyList list_;
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_CPU_PASSES_H_
